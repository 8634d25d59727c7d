"""What the loop needs to know about a network in order to train it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from torch import Tensor, nn
from torch.utils.data import Dataset

from gesturegan.training.learner import Learner


class Samples(Dataset, ABC):
    """Endless examples. Each depends on its number and the seed alone, so a resumed run sees the same ones."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def __getitem__(self, number: int) -> Any:
        return self.draw(np.random.default_rng([self.seed, number]), number)

    @abstractmethod
    def draw(self, rng: np.random.Generator, number: int) -> Any: ...


def choose(rng: np.random.Generator, weights: np.ndarray) -> int:
    return int(rng.choice(len(weights), p=weights / weights.sum()))


class Task(ABC):
    name: ClassVar[str]
    batch_size: ClassVar[int]
    rate: ClassVar[float] = 2e-3
    plain: ClassVar[bool] = False  # a constant rate and no averaging of weights
    length: int | None = None  # the samples in a whole run, where that is fixed

    def __init__(self, learner: Learner, samples: Samples) -> None:
        self.learner, self.samples = learner, samples
        self.learners = {self.name: self.learner}

    @abstractmethod
    def step(self, batch: Any, rate: float, number: int, progress: float) -> dict[str, Tensor]:
        """Learn from batch `number`, `progress` (0–1) of the way through the run, and return the named losses."""

    def sheet(self, network: nn.Module, batch: Any) -> list[Tensor]:
        """Rows of RGB pictures (B, 3, H, W) that show how `network` does."""
        return []
