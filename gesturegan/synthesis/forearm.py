"""Bending the forearm so that it follows the wrist."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST, palm_direction
from gesturegan.hands.wrist import placement
from gesturegan.synthesis.guide import ramp

# In palm lengths from the wrist.
RIGID = 0.35
SHORTEST, LONGEST = 0.7, 1.6  # over which a slight and a long shift fade out
HINGE = 0.55  # over which a turn fades out; longer, and the arm looks like rubber
TILT = 0.15  # a palm that tilts seems to change size by this much, which should not disturb the arm


@dataclass(frozen=True)
class Bend:
    """A warp of the photo that takes the old wrist to the new one. Points are complex, in photo pixels."""

    wrist: complex
    shift: complex
    turn: float
    growth: float  # the logarithm of the scale
    down: complex  # along the forearm, midway between its old and new directions
    palm: float

    @classmethod
    def between(cls, source: Pose, target: Pose) -> "Bend | None":
        shift, turn, scale = placement(target, source)
        growth = np.log(scale) * np.clip(abs(np.log(scale)) / TILT - 1, 0, 1)
        if max(abs(shift) / source.palm_length, abs(turn), abs(growth)) < 1e-4:
            return None
        down = -palm_direction(source.points) * np.exp(0.5j * turn)
        return cls(complex(*target.points[WRIST, :2]), shift, turn, growth, down, source.palm_length)

    @property
    def reach(self) -> float:
        strength = min(1, max(abs(self.shift) / self.palm / 0.25, abs(self.turn) / 2))
        return (SHORTEST + strength * (LONGEST - SHORTEST)) * self.palm

    def corners(self) -> np.ndarray:
        return np.array([self.wrist.real, self.wrist.imag]) + self.reach * np.array([[-1, -1], [1, 1]])

    def offsets(self, places: Tensor) -> Tensor:
        """How far from each of `places` (2, H, W) its pixel is to be fetched."""
        x, y = places[0] - self.wrist.real, places[1] - self.wrist.imag
        follows = ramp(torch.hypot(x, y), self.reach, RIGID * self.palm)
        along = (x * self.down.real + y * self.down.imag) / self.palm
        angle = -self.turn * follows * ramp(along, HINGE, 0.0)
        size = (-self.growth * follows).exp()
        cos, sin = size * angle.cos() - 1, size * angle.sin()
        return torch.stack(
            [cos * x - sin * y - follows * self.shift.real, sin * x + cos * y - follows * self.shift.imag]
        )
