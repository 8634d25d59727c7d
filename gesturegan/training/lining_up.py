"""Making two photos of a hand differ as a drag does: the palm and the undragged fingers exactly still.

Real photos never line up so well, and a generator that saw nothing else would take a still palm for a sign that
all may be copied, even the skin on which a curled finger's shadow belongs.
"""

import cv2
import numpy as np

from gesturegan.hands.articulation import CHAINS

NEAR = 0.13  # frame units: a finger that moved less than this can be pushed into line unnoticed
SOFTNESS = 0.09
CELLS = 32


def moved_fingers(joints: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(..., 5): which fingers are in another pose in `others`, (..., 21, 3)."""
    steps = (others - joints)[..., CHAINS, :2]
    return np.linalg.norm(steps - steps[..., :1, :], axis=-1).max(-1) > NEAR


def lined_up(picture: np.ndarray, joints: np.ndarray, onto: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The picture of the hand frame and its joints, pushed so that all but the moved fingers lie on `onto`."""
    lined = onto.copy()
    for chain in CHAINS[moved_fingers(joints, onto)]:
        lined[chain] = joints[chain] + onto[chain[0]] - joints[chain[0]]
    size, centres = len(picture), (np.arange(CELLS) + 0.5) * 2 / CELLS - 1
    cells = np.dstack(np.meshgrid(centres, centres))
    nearness = np.exp(-np.square(cells[:, :, None] - lined[:, :2]).sum(-1) / (2 * SOFTNESS**2)) + 1e-4
    steps = nearness @ (joints - lined)[:, :2] / nearness.sum(-1, keepdims=True) * size / 2
    steps = cv2.resize(steps.astype(np.float32), (size, size))
    rows, columns = np.indices((size, size), np.float32)
    pushed = cv2.remap(
        picture, columns + steps[..., 0], rows + steps[..., 1], cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE
    )
    return pushed, lined
