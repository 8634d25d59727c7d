"""One hand's keypoints."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gesturegan.errors import InputError
from gesturegan.hands.skeleton import JOINTS, palm_length, thumb_side

Side = Literal["left", "right"]
MAX_COORDINATE = 1e6


@dataclass(frozen=True, init=False, eq=False)
class Pose:
    """21 joints in OpenPose's order, in photo pixels.

    `points` is (21, 2), or (21, 3) with depth in the same unit, growing away from the camera.
    `side` is the hand as it appears in the picture.
    """

    points: np.ndarray
    side: Side | None

    def __init__(self, points: ArrayLike, side: Side | None = None) -> None:
        try:
            array = np.array(points, dtype=np.float64)
        except (TypeError, ValueError, OverflowError):
            raise InputError("A pose's points must be rows of two or three numbers.") from None
        if array.ndim != 2 or array.shape[1] not in (2, 3):
            raise InputError("A pose's points must be rows of two or three numbers.")
        if len(array) != JOINTS:
            raise InputError(f"A hand has {JOINTS} points, but this pose has {len(array)}.")
        if not np.isfinite(array).all():
            raise InputError("The pose has a coordinate that is not a number (NaN or infinity).")
        if np.abs(array).max() > MAX_COORDINATE:
            raise InputError("The pose has a point more than a million pixels from the photo.")
        if palm_length(array[:, :2]) < 1e-3:
            raise InputError("The pose's wrist and knuckles all lie on one spot.")
        if side not in ("left", "right", None):
            raise InputError('A hand\'s side is "left" or "right".')
        array.flags.writeable = False
        object.__setattr__(self, "points", array)
        object.__setattr__(self, "side", side)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pose) and self.side == other.side and np.array_equal(self.points, other.points)

    def __hash__(self) -> int:
        return hash((self.side, *self.points.flat))

    @property
    def has_depth(self) -> bool:
        return self.points.shape[1] == 3

    @property
    def other_side(self) -> Side:
        return "right" if self.side == "left" else "left"

    @cached_property
    def palm_length(self) -> float:
        return palm_length(self.points)

    @property
    def shows_palm(self) -> bool:
        """Whether the palm faces the camera, not the back. A hand with no side counts as a right one."""
        return (thumb_side(self.points) > 0) != (self.side == "left")
