"""Giving a flat pose its depth."""

import numpy as np
import torch

from gesturegan.hands.articulation import CHAINS
from gesturegan.hands.frame import PALM, HandFrame
from gesturegan.hands.pose import Pose, Side
from gesturegan.hands.skeleton import WRIST, palm_length
from gesturegan.networks.lifter import Lifter

FULL_MOVE = 0.08  # palm lengths after which a joint's depth is wholly the lifter's
RESHAPED = 0.2, 0.7  # palm lengths within the hand frame, over which a joint gives up its own error
BASES = np.r_[WRIST, CHAINS[:, 0].repeat(4)]


def flat_frame(points: np.ndarray, side: Side | None) -> HandFrame:
    return HandFrame.around(Pose(points[:, :2], side))


@torch.inference_mode()
def guess_depth(lifter: Lifter, frame: HandFrame) -> np.ndarray:
    return lifter(torch.tensor(frame.joints[None], dtype=torch.float32))[0].numpy() * frame.span / 2


def whole(lifter: Lifter, pose: Pose) -> Pose:
    """The pose with a side and a depth. A hand with no side is taken to show its palm."""
    side = pose.side or ("right" if pose.shows_palm else "left")
    if pose.has_depth:
        return Pose(pose.points, side)
    return Pose(np.c_[pose.points, guess_depth(lifter, flat_frame(pose.points, side))], side)


def following(lifter: Lifter, target: Pose, source: Pose) -> Pose:
    """The target with a side and a depth, both continuing the source's."""
    side = target.side or source.side
    if target.has_depth:
        return Pose(target.points, side)
    before, after = flat_frame(source.points, source.side), flat_frame(target.points, side)
    known = source.points[:, 2] - source.points[WRIST, 2]
    # Carrying over the lifter's error on the source means that a small drag changes the depth a little.
    error = known - guess_depth(lifter, before)
    # A finger in a new shape keeps only the error of its base, or one that was misread would curl through the palm.
    reshaped = np.linalg.norm(after.joints - before.joints, axis=1)
    error += (error[BASES] - error) * np.interp(reshaped / PALM, RESHAPED, [0, 1])
    guess = guess_depth(lifter, after) + error * palm_length(target.points) / palm_length(source.points[:, :2])
    moved = np.linalg.norm(target.points - source.points[:, :2], axis=1) / source.palm_length
    return Pose(np.c_[target.points, source.points[:, 2] + np.minimum(moved / FULL_MOVE, 1) * (guess - known)], side)
