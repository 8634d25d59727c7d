"""Bending the forearm so that it follows the wrist."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST, palm_direction
from gesturegan.synthesis.guide import ramp

RIGID = 0.35  # palm lengths from the wrist that move with the hand
SHORTEST, LONGEST = 0.7, 1.6  # palm lengths over which a slight and a strong bend fade out


@dataclass(frozen=True)
class Bend:
    """A warp of the photo that takes the old wrist to the new one. Points are complex, in photo pixels."""

    old_wrist: complex
    new_wrist: complex
    turn_back: complex
    palm: float
    reach: float

    @classmethod
    def between(cls, source: Pose, target: Pose) -> "Bend | None":
        old, new = (complex(*pose.points[WRIST, :2]) for pose in (source, target))
        turn_back = palm_direction(source.points) / palm_direction(target.points) * source.palm_length / target.palm_length
        shift, growth, angle = abs(new - old) / source.palm_length, abs(np.log(abs(turn_back))), abs(np.angle(turn_back))
        if max(shift, growth, angle) < 1e-4:
            return None
        # A palm that tilts seems to grow or shrink a little, which should not disturb the arm.
        strength = min(1, max(shift / 0.2, angle / 0.3, growth / 0.2 - 1.5))
        return cls(old, new, turn_back, source.palm_length, (SHORTEST + strength * (LONGEST - SHORTEST)) * source.palm_length)

    def corners(self) -> np.ndarray:
        return np.array([self.new_wrist.real, self.new_wrist.imag]) + self.reach * np.array([[-1, -1], [1, 1]])

    def offsets(self, places: Tensor) -> Tensor:
        """How far from each of `places` (2, H, W) its pixel is to be fetched."""
        x, y = places[0] - self.new_wrist.real, places[1] - self.new_wrist.imag
        shift, turn = self.old_wrist - self.new_wrist, self.turn_back - 1
        offsets = torch.stack([turn.real * x - turn.imag * y + shift.real, turn.imag * x + turn.real * y + shift.imag])
        return offsets * ramp(torch.hypot(x, y), self.reach, RIGID * self.palm)
