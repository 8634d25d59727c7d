"""Teaching the matte, mostly on well-cut hands pasted over hard backgrounds."""

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.hands.skeleton import transform
from gesturegan.networks.sizes import GUIDE_SIZE
from gesturegan.synthesis.guide import Capsules
from gesturegan.training import augment
from gesturegan.training.data import TrainingData, decode
from gesturegan.training.task import Samples, Task, choose

GOOD_SEED = 0.04  # the largest misfit of a seed matte that is taken for the truth


def small_crop(data: TrainingData, index: int) -> np.ndarray:
    return cv2.resize(decode(data.crops[index]), (GUIDE_SIZE,) * 2, interpolation=cv2.INTER_AREA)


def good_seeds(data: TrainingData) -> np.ndarray:
    """Sampling weights that leave out the poor seed mattes, though never more than half of them."""
    return data.weights * (data.misfits <= max(GOOD_SEED, np.median(data.misfits)))


class PastedHands(Samples):
    def __init__(self, data: TrainingData, seed: int) -> None:
        super().__init__(seed)
        self.data = data
        self.weights = good_seeds(data) * np.where(data.misfits == 0, 1.5, 1)

    def draw(self, rng: np.random.Generator, number: int) -> tuple[Tensor, Tensor, Tensor]:
        index, matrix = choose(rng, self.weights), augment.jitter(rng)
        photo = augment.to_float(augment.warp(small_crop(self.data, index), matrix))
        alpha = augment.to_float(augment.warp(decode(self.data.mattes[index]), matrix))[..., None]
        joints = transform(self.data.joints[index], matrix) + rng.normal(0, rng.uniform(0, 0.025), (21, 3))
        if self.data.misfits[index] == 0 or rng.random() < 0.65:
            photo, alpha = self.paste(rng, photo, alpha)
        else:
            photo = augment.relight(rng, photo)
        photo = augment.camera(rng, photo)
        return (
            torch.from_numpy(photo).permute(2, 0, 1),
            Capsules(joints).outlines(),
            torch.from_numpy(alpha).permute(2, 0, 1),
        )

    def paste(self, rng: np.random.Generator, photo: np.ndarray, alpha: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # The old background's fringe would give the edge away, so edge pixels take the colour further in.
        core = cv2.erode(alpha, np.ones((3, 3)))[..., None] + 1e-4
        inner = cv2.GaussianBlur(photo * core, (7, 7), 1.2) / cv2.GaussianBlur(core, (7, 7), 1.2)[..., None]
        hand = augment.relight(rng, inner + (photo - inner) * core)
        behind = augment.background(rng, self.data.backgrounds, GUIDE_SIZE)
        if rng.random() < 0.35:  # wood, a face, a beige wall
            skin = (
                (hand * core).sum((0, 1)) / core.sum() * np.exp(rng.normal(0, 0.07, 3) + rng.normal(0, 0.3))
            ).astype(np.float32)
            grey = behind.mean(2, keepdims=True) + 0.3
            behind = behind + (skin * grey / grey.mean() - behind) * rng.uniform(0.6, 1)
        if rng.random() < 0.5:
            shadow = cv2.GaussianBlur(np.roll(alpha, rng.integers(-9, 10, 2), (0, 1)), (0, 0), rng.uniform(0.7, 4))
            behind = behind * (1 - rng.uniform(0.2, 0.7) * shadow[..., None])
        photo = behind + (hand - behind) * alpha
        if rng.random() < 0.35:
            sleeve = self.sleeve(rng)
            photo += (augment.background(rng, self.data.backgrounds, GUIDE_SIZE) - photo) * sleeve
            alpha = alpha * (1 - sleeve)
        return photo, alpha

    @staticmethod
    def sleeve(rng: np.random.Generator) -> np.ndarray:
        cuff = np.array([[0.36, 0.78], [0.64, 0.78], [0.7, 1.2], [0.3, 1.2]]) + rng.normal(0, 0.025, (4, 2))
        corners = ((cuff + [0, rng.uniform(0, 0.14)]) * GUIDE_SIZE).astype(np.int32)
        mask = cv2.fillConvexPoly(np.zeros((GUIDE_SIZE,) * 2, np.uint8), corners, (255,), cv2.LINE_AA)
        return augment.to_float(mask)[..., None]


class MatteTask(Task):
    name = "matte"
    batch_size = 8
    rate = 3e-3

    def step(self, batch: list[Tensor], rate: float, number: int, progress: float) -> dict[str, Tensor]:
        photo, outlines, alpha = batch
        logit = self.learner.forward(photo, outlines)
        # L1 takes the majority's side where seed mattes disagree; cross-entropy alone would hedge.
        losses = {
            "entropy": F.binary_cross_entropy_with_logits(logit, alpha),
            "alpha": F.l1_loss(logit.sigmoid(), alpha),
        }
        self.learner.descend(losses["entropy"] + 2 * losses["alpha"], rate)
        return losses

    def sheet(self, network: nn.Module, batch: list[Tensor]) -> list[Tensor]:
        photo, outlines, alpha = batch
        return [photo, photo * network(photo, outlines).sigmoid(), photo * alpha]
