"""The 21 joints, in OpenPose's order, and the measures that every other module takes from them."""

import cv2
import numpy as np

WRIST = 0
JOINTS = 21
FINGERS = {
    "thumb": (1, 2, 3, 4),
    "index": (5, 6, 7, 8),
    "middle": (9, 10, 11, 12),
    "ring": (13, 14, 15, 16),
    "little": (17, 18, 19, 20),
}
KNUCKLES = [5, 9, 13, 17]
PALM_BONES = [(WRIST, joints[0]) for joints in FINGERS.values()]
FINGER_BONES = [(joint, joint + 1) for joints in FINGERS.values() for joint in joints[:-1]]
BONES = PALM_BONES + FINGER_BONES


def palm_length(points: np.ndarray) -> float:
    """The hand's size. With depth it does not shrink when the hand turns away."""
    length = np.linalg.norm(points[KNUCKLES] - points[WRIST], axis=1).mean()
    width = np.linalg.norm(points[KNUCKLES[0]] - points[KNUCKLES[-1]])
    return float(0.6 * (length + width))


def palm_direction(points: np.ndarray) -> complex:
    """The unit vector in the picture from the wrist to the knuckles."""
    x, y = points[KNUCKLES, :2].mean(0) - points[WRIST, :2]
    return complex(np.exp(1j * np.arctan2(y, x)))


def thumb_side(points: np.ndarray) -> float:
    """About +0.7 when the thumb is to the right of an upright hand, -0.7 when left, 0 edge on."""
    across = complex(*(points[KNUCKLES[0], :2] - points[KNUCKLES[-1], :2]))
    return (across / palm_direction(points)).imag / palm_length(points)


def transform(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Apply a 2D similarity, given as a 2×3 or 3×3 matrix. Depth, if there is any, scales with it."""
    flat = points[:, :2] @ matrix[:2, :2].T + matrix[:2, 2]
    return np.hstack([flat, points[:, 2:] * np.hypot(*matrix[0, :2])])


def inverse(matrix: np.ndarray) -> np.ndarray:
    """NumPy's own `inv` wakes OpenBLAS's threads, which then spin for longer than a whole frame takes."""
    return cv2.invert(matrix)[1]
