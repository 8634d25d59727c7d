"""Teaching the lifter the detector's depths."""

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.articulation import CHAINS, rotation, unit
from gesturegan.hands.presets import SIDE_ON
from gesturegan.hands.skeleton import KNUCKLES, WRIST, thumb_side, transform
from gesturegan.training.augment import jitter
from gesturegan.training.data import TrainingData
from gesturegan.training.task import Samples, Task


class Skeletons(Samples):
    def __init__(self, data: TrainingData, seed: int) -> None:
        super().__init__(seed)
        self.joints = data.joints

    def draw(self, rng: np.random.Generator, number: int) -> Tensor:
        joints = transform(self.joints[rng.integers(len(self.joints))], jitter(rng))
        # Few photos show a back, and the detector puts the fingers that it hides far too shallow. So palms are turned.
        if thumb_side(joints) > SIDE_ON and rng.random() < 0.5:
            joints -= joints[WRIST]
            joints = joints @ rotation(unit(joints[KNUCKLES].mean(0)), rng.normal(np.pi, 0.2)).T
        # Users swing fingers further than signers do, and that should leave the depth as it was.
        base, *rest = CHAINS[rng.integers(5)]
        offsets = (joints[rest, :2] - joints[base, :2]) @ [1, 1j] * np.exp(1j * rng.normal(0, 0.25))
        joints[rest, :2] = joints[base, :2] + np.c_[offsets.real, offsets.imag]
        joints[:, :2] += rng.normal(0, 0.008, (21, 2))
        return torch.tensor(joints, dtype=torch.float32)


class LifterTask(Task):
    name = "lifter"
    batch_size = 128

    def step(self, batch: Tensor, rate: float, number: int, progress: float) -> dict[str, Tensor]:
        error = (self.learner.forward(batch[..., :2]) - (batch[..., 2] - batch[:, :1, 2])).abs().mean()
        self.learner.descend(error, rate)
        return {"depth": error}
