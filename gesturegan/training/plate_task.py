"""Teaching the plate to fill hand-shaped holes."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from gesturegan.networks.sizes import GUIDE_SIZE
from gesturegan.training import augment
from gesturegan.training.data import TrainingData, decode
from gesturegan.training.seed_mattes import good_seeds, small_crop
from gesturegan.training.task import Samples, Task, choose


class Holes(Samples):
    def __init__(self, data: TrainingData, seed: int) -> None:
        super().__init__(seed)
        self.data = data
        self.weights = good_seeds(data)

    def draw(self, rng: np.random.Generator, number: int) -> tuple[Tensor, ...]:
        """A picture, the hole to fill, and the part of the hole whose truth is known."""
        hole = augment.warp(self.hole(rng, choose(rng, self.weights)), augment.jitter(rng)) > 0
        index = choose(rng, self.weights)
        if self.data.misfits[index] > 0 and rng.random() < 0.35:
            # A real room, turned and shifted so that the hole falls beside the hand that is in it.
            matrix = augment.aside(rng, zoom=1.5)
            photo = augment.to_float(augment.warp(small_crop(self.data, index), matrix))
            unknown = augment.warp(self.hole(rng, index), matrix) > 0
        else:
            photo, unknown = augment.background(rng, self.data.backgrounds, GUIDE_SIZE), np.zeros_like(hole)
        photo = augment.furnished(rng, photo) if rng.random() < 0.35 else photo
        photo = photo[..., rng.permutation(3)] if rng.random() < 0.3 else photo
        masks = (torch.from_numpy(mask[None]).float() for mask in (hole | unknown, hole & ~unknown))
        return torch.from_numpy(photo).permute(2, 0, 1), *masks

    def hole(self, rng: np.random.Generator, index: int) -> np.ndarray:
        size = int(rng.choice([3, 3, 5, 7]))
        solid = (decode(self.data.mattes[index]) > 100).astype(np.uint8)
        return cv2.dilate(solid, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)))


class PlateTask(Task):
    name = "plate"
    batch_size = 8

    def step(self, batch: list[Tensor], rate: float, number: int, progress: float) -> dict[str, Tensor]:
        photo, hole, known = batch
        error = (self.learner.forward(photo, hole) - photo) * known
        # Each picture's root mean square, so that busy backgrounds do not drown out plain ones.
        colour = (error.square().sum((1, 2, 3)) / (3 * known.sum((1, 2, 3)) + 1) + 1e-5).sqrt().mean()
        self.learner.descend(colour, rate)
        return {"colour": colour}

    def sheet(self, network: nn.Module, batch: list[Tensor]) -> list[Tensor]:
        photo, hole, _ = batch
        return [photo * (1 - hole), network(photo, hole), photo]
