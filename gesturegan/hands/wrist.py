"""Moving, turning and scaling the whole hand, within what a bend of the forearm can hide."""

import numpy as np

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST, palm_direction

MAX_SHIFT = 0.6  # palm lengths
MAX_TURN = np.radians(65)
MAX_SCALE = 1.4


def placed(pose: Pose, shift: complex = 0, turn: float = 0, scale: float = 1) -> Pose:
    """Turned (clockwise, in radians) and scaled about the wrist, then shifted."""
    wrist = pose.points[WRIST]
    offsets = (pose.points - wrist) * scale
    flat = offsets[:, :2] @ [1, 1j] * np.exp(1j * turn) + shift
    return Pose(wrist + np.c_[flat.real, flat.imag, offsets[:, 2:]], pose.side)


def mirrored(pose: Pose) -> Pose:
    """The other hand, in the same place and pointing the same way."""
    points, wrist = pose.points.copy(), pose.points[WRIST, :2]
    flat = ((points[:, :2] - wrist) @ [1, 1j]).conj() * palm_direction(points) ** 2
    points[:, :2] = wrist + np.c_[flat.real, flat.imag]
    return Pose(points, pose.other_side)


def placement(pose: Pose, source: Pose) -> tuple[complex, float, float]:
    """The shift, turn and scale that take the source's wrist and palm to the pose's."""
    shift = complex(*(pose.points[WRIST, :2] - source.points[WRIST, :2]))
    turn = np.angle(palm_direction(pose.points) / palm_direction(source.points))
    return shift, float(turn), pose.palm_length / source.palm_length


def with_placement(pose: Pose, source: Pose, shift: complex, turn: float, scale: float) -> Pose:
    old_shift, old_turn, old_scale = placement(pose, source)
    return placed(pose, shift - old_shift, turn - old_turn, scale / old_scale)


def is_within_reach(pose: Pose, source: Pose) -> bool:
    return np.allclose(within_reach(pose, source).points, pose.points, atol=1e-3 * source.palm_length)


def within_reach(pose: Pose, source: Pose) -> Pose:
    shift, turn, scale = placement(pose, source)
    shift /= max(1, abs(shift) / (MAX_SHIFT * source.palm_length))
    return with_placement(
        pose, source, shift, np.clip(turn, -MAX_TURN, MAX_TURN), np.clip(scale, 1 / MAX_SCALE, MAX_SCALE)
    )
