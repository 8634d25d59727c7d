"""The matte's examples: well-cut hands over hard backgrounds, with skeletons as a detector misreads them."""

import cv2
import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.articulation import CHAINS
from gesturegan.hands.skeleton import transform
from gesturegan.networks.sizes import GUIDE_SIZE
from gesturegan.synthesis.guide import Capsules
from gesturegan.training import augment
from gesturegan.training.data import TrainingData, decode
from gesturegan.training.seed_mattes import good_seeds, small_crop
from gesturegan.training.task import Samples, choose

MISREAD_FINGERS = np.array([0.4, 0.2, 0.1, 0.1, 0.2])  # how often each is the one, from the thumb


class PastedHands(Samples):
    def __init__(self, data: TrainingData, seed: int) -> None:
        super().__init__(seed)
        self.data = data
        self.weights = good_seeds(data)

    def draw(self, rng: np.random.Generator, number: int) -> tuple[Tensor, Tensor, Tensor]:
        matrix = augment.jitter(rng, strength=rng.choice([1, 3]))
        index, photo, alpha = self.hand(rng, matrix)
        if self.data.misfits[index] == 0 or rng.random() < 0.7:
            photo, alpha = self.paste(rng, photo, alpha)
        else:
            photo = augment.relight(rng, photo)
        return (
            torch.from_numpy(augment.camera(rng, photo)).permute(2, 0, 1),
            Capsules(transform(self.misread(rng, self.data.joints[index]), matrix)).outlines(),
            torch.from_numpy(alpha).permute(2, 0, 1),
        )

    def hand(self, rng: np.random.Generator, matrix: np.ndarray) -> tuple[int, np.ndarray, np.ndarray]:
        """A photo's index, its crop and its alpha."""
        index = choose(rng, self.weights)
        crop, matte = small_crop(self.data, index), decode(self.data.mattes[index])
        photo, alpha = (augment.to_float(augment.warp(picture, matrix)) for picture in (crop, matte))
        return index, photo, alpha[..., None]

    def misread(self, rng: np.random.Generator, joints: np.ndarray) -> np.ndarray:
        """Now and then a finger is put where another photo has it, or the whole skeleton is too small."""
        joints = joints + rng.normal(0, rng.uniform(0, 0.025), joints.shape)
        if rng.random() < 0.3:
            other = self.data.joints[choose(rng, self.weights)]
            base, *rest = CHAINS[choose(rng, MISREAD_FINGERS)]
            joints[rest] += (other[rest] - other[base] + joints[base] - joints[rest]) * rng.uniform(0.4, 1)
        if rng.random() < 0.2:
            joints += (joints.mean(0) - joints) * rng.uniform(0, 0.3, 3) + rng.normal(0, 0.03, 3)
        return joints

    def paste(self, rng: np.random.Generator, photo: np.ndarray, alpha: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hand = augment.relight(rng, without_fringe(photo, alpha))
        if rng.random() < 0.25:  # harsh light, on part of the hand
            hand = np.minimum(hand * np.exp(0.5 * np.tanh(3 * augment.smooth_noise(rng, GUIDE_SIZE, 6))), 1)
        behind = self.background(rng, skin=(hand * alpha).sum((0, 1)) / (alpha.sum() + 1))
        if rng.random() < 0.5:
            shadow = cv2.GaussianBlur(np.roll(alpha, rng.integers(-9, 10, 2), (0, 1)), (0, 0), rng.uniform(0.7, 4))
            behind = behind * (1 - rng.uniform(0.2, 0.7) * shadow[..., None])
        photo = behind + (hand - behind) * alpha
        if rng.random() < 0.35:
            cover = sleeve(rng)
            photo += (augment.background(rng, self.data.backgrounds, GUIDE_SIZE) - photo) * cover
            alpha = alpha * (1 - cover)
        return photo, alpha

    def background(self, rng: np.random.Generator, skin: np.ndarray) -> np.ndarray:
        behind = augment.background(rng, self.data.backgrounds, GUIDE_SIZE)
        if rng.random() < 0.3:  # wood, a face, a beige wall
            tint = skin * np.exp(rng.normal(0, 0.07, 3) + rng.normal(0, 0.3)).astype(np.float32)
            grey = behind.mean(2, keepdims=True) + 0.3
            behind = behind + (tint * grey / grey.mean() - behind) * rng.uniform(0.6, 1)
        if rng.random() < 0.12:  # the other hand
            _, other, alpha = self.hand(rng, augment.aside(rng, zoom=1))
            other *= (skin + 0.01) / ((other * alpha).sum((0, 1)) / (alpha.sum() + 1) + 0.01)
            behind = behind + (without_fringe(other, alpha) - behind) * alpha
        return behind


def without_fringe(photo: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """The old background's fringe would give the edge away, so edge pixels take the colour further in."""
    core = cv2.erode(alpha, np.ones((3, 3)))[..., None] + 1e-4
    inner = cv2.GaussianBlur(photo * core, (7, 7), 1.2) / cv2.GaussianBlur(core, (7, 7), 1.2)[..., None]
    return inner + (photo - inner) * core


def sleeve(rng: np.random.Generator) -> np.ndarray:
    cuff = np.array([[0.36, 0.78], [0.64, 0.78], [0.7, 1.2], [0.3, 1.2]]) + rng.normal(0, 0.025, (4, 2))
    corners = ((cuff + [0, rng.uniform(0, 0.14)]) * GUIDE_SIZE).astype(np.int32)
    mask = cv2.fillConvexPoly(np.zeros((GUIDE_SIZE,) * 2, np.uint8), corners, (255,), cv2.LINE_AA)
    return augment.to_float(mask)[..., None]
