"""A right hand's skin, bent so that its joints lie exactly on given keypoints."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from gesturegan.hands.articulation import CHAINS, REST, THUMB, Articulation, hinge, unit
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST

MESH_FILE = Path(__file__).with_name("hand.safetensors")  # written by assets/make_hand_mesh.py
FINGER_LIFT, THUMB_LIFT = np.array([[0, 0.2, 0.27, 0.25], [0, 0.1, 0.27, 0.33]])  # palm lengths, for each joint


def bone_axes(hand: Articulation) -> np.ndarray:
    """(16, 3, 3): the axes of the palm and of each finger's three bones, as columns."""
    axes, bones = hand.axes @ REST, []
    for hinges in hinge(hand.angles).swapaxes(0, 1):
        bones.append(axes := axes @ hinges)
    return np.vstack([hand.axes[None], np.stack(bones, axis=1).reshape(-1, 3, 3)])


def out_of_palm(hand: Articulation) -> np.ndarray:
    """The joints, with folded fingers lifted clear of the palm. The detector's depths would bury them in it."""
    points = hand.pose().points
    across, along, _ = ((points - hand.wrist) @ hand.axes / hand.size).T
    lift, (knuckles, _, last_joints, _) = np.zeros(len(points)), CHAINS[1:].T
    lift[CHAINS[1:]] = np.outer(np.interp(along[last_joints] - along[knuckles], [0.1, 0.5], [1, 0]), FINGER_LIFT)
    lift[CHAINS[THUMB]] = np.interp(across[CHAINS[THUMB, -1]], [0.25, 0.6], [1, 0]) * THUMB_LIFT
    return points + np.outer(lift, hand.axes[:, 2]) * hand.size


class Mesh:
    """Each vertex is a point on the bones, which stretch, plus an offset from it, which keeps its length."""

    def __init__(self) -> None:
        arrays = load_file(MESH_FILE)
        vertices, joints = arrays["vertices"].astype(float), arrays["joints"].astype(float)
        self.faces, self.weights = arrays["faces"].astype(int), arrays["weights"].astype(float)
        self.rest = Articulation.of(Pose(joints, "right"))
        self.starts, self.ends = CHAINS[:, :3].ravel(), CHAINS[:, 1:].ravel()
        spans = joints[self.ends] - joints[self.starts]
        self.along = (((vertices[:, None] - joints[self.starts]) * spans).sum(2) / np.square(spans).sum(1)).clip(0, 1)
        self.in_palm = (vertices @ self.rest.axes)[:, :2]
        self.offsets = vertices - self.cores(joints, self.rest)

    def cores(self, joints: np.ndarray, hand: Articulation) -> np.ndarray:
        stretch = np.linalg.lstsq(self.rest.bases[1:, :2], hand.bases[1:, :2], rcond=None)[0]
        palm = joints[WRIST] + self.in_palm @ np.diag(np.diag(stretch)) @ hand.axes.T[:2] * hand.size
        fingers = self.weights[:, 1:]
        on_bones = (fingers * (1 - self.along)) @ joints[self.starts] + (fingers * self.along) @ joints[self.ends]
        return self.weights[:, :1] * palm + on_bones

    def posed(self, joints: np.ndarray, girth: float) -> tuple[np.ndarray, np.ndarray]:
        """The vertices and their outward normals."""
        hand = Articulation.of(Pose(joints, "right"))
        turns = (bone_axes(hand) @ bone_axes(self.rest).swapaxes(1, 2)).reshape(-1, 9)
        directions = unit(np.einsum("vij,vj->vi", (self.weights @ turns).reshape(-1, 3, 3), self.offsets))
        lengths = np.linalg.norm(self.offsets, axis=1, keepdims=True) * girth * hand.size
        vertices = self.cores(joints, hand) + directions * lengths
        corners, normals = vertices[self.faces], np.zeros_like(vertices)
        facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        np.add.at(normals, self.faces, facing[:, None])
        return vertices, unit(normals)
