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
HINGE = 0.4  # a turn is spread this far either side; longer, and the arm looks like rubber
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
        palm = source.palm_length * np.exp(max(growth, 0))  # an enlarged wrist must still lie in the rigid part
        return cls(complex(*target.points[WRIST, :2]), shift, turn, growth, down, palm)

    @property
    def lag(self) -> float:
        """How far the hand's heel has gone, in palm lengths. Past `RIGID` the photo follows only part of the way."""
        return abs(self.shift) / self.palm + abs(complex(self.turn, self.growth)) / 2

    @property
    def reach(self) -> float:
        strength = min(1, max(abs(self.shift) / self.palm / 0.25, abs(self.turn) / 2))
        return (SHORTEST + strength * (LONGEST - SHORTEST)) * self.palm

    def corners(self) -> np.ndarray:
        return np.array([self.wrist.real, self.wrist.imag]) + self.reach * np.array([[-1, -1], [1, 1]])

    def offsets(self, places: Tensor) -> tuple[Tensor, Tensor]:
        """How far from each of `places` (2, H, W) to read the photo, and how far to read the drawn hand.

        The hinge is centred on the wrist, so the heel of the drawn hand takes half of the bend.
        """
        arms = torch.stack([places[0] - self.wrist.real, places[1] - self.wrist.imag])
        follows = ramp(torch.hypot(*arms), self.reach, RIGID * self.palm)
        turns = ramp((arms[0] * self.down.real + arms[1] * self.down.imag) / self.palm, HINGE, -HINGE)
        shift = places.new_tensor([self.shift.real, self.shift.imag])[:, None, None]
        photo = turned(arms, -self.turn * follows * turns) * (-self.growth * follows).exp() - follows * shift
        return photo - arms, turned(arms, self.turn * follows * (1 - turns)) - arms


def turned(arms: Tensor, angle: Tensor) -> Tensor:
    (x, y), cos, sin = arms, angle.cos(), angle.sin()
    return torch.stack([cos * x - sin * y, sin * x + cos * y])
