"""A pose as a rigid palm and joint angles."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesturegan.hands.pose import Pose, Side
from gesturegan.hands.skeleton import FINGERS, KNUCKLES, WRIST

CHAINS = np.array(list(FINGERS.values()))
THUMB = 0
FLEX, SWING = 0, 1


def rotation(axis: np.ndarray | list[float], radians: float) -> np.ndarray:
    return cv2.Rodrigues(np.asarray(axis, dtype=float) * radians)[0]


# Each finger's axes at rest, as columns in the palm's: sideways, along the finger, and the way it bends.
# The thumb points outward, and is rolled so that it bends across the palm.
REST = np.stack([rotation([0, 0, 1], -0.6) @ rotation([0, 1, 0], -1.05), *[np.eye(3)] * 4])


def hinge(angles: np.ndarray) -> np.ndarray:
    """Rotations (..., 3, 3) that bend a bone by its flex and then swing it towards the thumb."""
    sin, cos = np.sin(angles), np.cos(angles)
    sin_flex, sin_swing, cos_flex, cos_swing = sin[..., FLEX], sin[..., SWING], cos[..., FLEX], cos[..., SWING]
    matrix = np.zeros((*angles.shape[:-1], 3, 3))
    matrix[..., 0, 0], matrix[..., 0, 1] = cos_swing, sin_swing
    matrix[..., 1, 0], matrix[..., 1, 1], matrix[..., 1, 2] = -cos_flex * sin_swing, cos_flex * cos_swing, -sin_flex
    matrix[..., 2, 0], matrix[..., 2, 1], matrix[..., 2, 2] = -sin_flex * sin_swing, sin_flex * cos_swing, cos_flex
    return matrix


def reach(axes: np.ndarray, angles: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The three joints (..., 3, 3) beyond a finger's base, for angles (..., 3, 2) and lengths (..., 3)."""
    hinges, bones = hinge(angles), []
    for bone in range(3):
        axes = axes @ hinges[..., bone, :, :]
        bones.append(axes[..., 1] * lengths[..., bone, None])
    return np.cumsum(np.stack(bones, axis=-2), axis=-2)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@dataclass(frozen=True)
class Articulation:
    """Any pose with depth converts to this and back without loss."""

    wrist: np.ndarray
    axes: np.ndarray  # columns: towards the thumb, towards the knuckles, out of the palm
    size: float  # the palm length; `bases` and `lengths` are in this unit
    bases: np.ndarray  # (5, 3): each finger's first joint, in the palm's axes
    angles: np.ndarray  # (5, 3, 2): each bone's flex and swing from the bone before, in radians
    lengths: np.ndarray  # (5, 3)
    side: Side | None

    @classmethod
    def of(cls, pose: Pose) -> "Articulation":
        points = pose.points
        up = unit(points[KNUCKLES].mean(0) - points[WRIST])
        # The nudges give a palm that is squashed to a line some axes all the same.
        up = unit(up + [0, -1e-9, 0])
        out = unit(np.cross(points[KNUCKLES[0]] - points[KNUCKLES[-1]] + [1e-6, 0, 1e-7], up))
        axes = np.stack([np.cross(up, out), up, -out if pose.side == "left" else out], axis=1)
        chains = ((points - points[WRIST]) @ axes / pose.palm_length)[CHAINS]
        bones = np.diff(chains, axis=1)
        angles, parents = np.zeros((5, 3, 2)), REST
        for bone in range(3):
            sideways, along, bent = np.einsum("fij,fi->jf", parents, bones[:, bone])
            angles[:, bone] = np.c_[np.arctan2(bent, along), np.arctan2(sideways, np.hypot(along, bent))]
            parents = parents @ hinge(angles[:, bone])
        return cls(
            points[WRIST], axes, pose.palm_length, chains[:, 0], angles, np.linalg.norm(bones, axis=2), pose.side
        )

    def pose(self) -> Pose:
        local = np.zeros((21, 3))
        local[CHAINS[:, 0]] = self.bases
        local[CHAINS[:, 1:]] = self.bases[:, None] + reach(REST, self.angles, self.lengths)
        return Pose(self.wrist + self.size * local @ self.axes.T, self.side)

    def towards(self, other: "Articulation", share: float) -> "Articulation":
        """Part of the way to another pose of the same hand, with every joint turning evenly."""
        turn = cv2.Rodrigues(other.axes @ self.axes.T)[0].ravel()
        mixed = {
            name: getattr(self, name) + share * (getattr(other, name) - getattr(self, name))
            for name in ("wrist", "size", "bases", "angles", "lengths")
        }
        return Articulation(axes=rotation(turn, share) @ self.axes, side=self.side, **mixed)
