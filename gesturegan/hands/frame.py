"""The hand frame: the square that the networks see.

In it the hand is a right hand with its wrist at a fixed place, its knuckles upward and its palm at a
fixed size. Its coordinates run from -1 to 1, as `grid_sample` takes them.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST, inverse, palm_direction, transform

PALM = 2 / 3  # the frame is three palm lengths wide
WRIST_AT = np.array([0.0, 0.66])
JOINT_LIMIT = 0.84  # leaves room for the flesh around a fingertip, which the keypoint may fall short of
CORNERS = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


def frame_to_pixels(size: int) -> np.ndarray:
    """The 3×3 matrix from frame coordinates to the pixels of a `size` px picture of the frame."""
    return np.array([[size / 2, 0, (size - 1) / 2], [0, size / 2, (size - 1) / 2], [0, 0, 1]])


@dataclass(frozen=True)
class HandFrame:
    matrix: np.ndarray  # 3×3, from photo pixels to frame coordinates
    joints: np.ndarray  # the pose in frame coordinates

    @classmethod
    def around(cls, pose: Pose) -> "HandFrame":
        """The pose's frame, widened if a joint would fall outside it."""
        turn = -1j / palm_direction(pose.points) * PALM / pose.palm_length
        linear = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
        if pose.side == "left":
            linear[0] *= -1
        offsets = (pose.points[:, :2] - pose.points[WRIST, :2]) @ linear.T
        room = JOINT_LIMIT - np.sign(offsets) * WRIST_AT
        linear /= max(1.0, (np.abs(offsets) / room).max())
        matrix = np.vstack([np.c_[linear, WRIST_AT - linear @ pose.points[WRIST, :2]], [0, 0, 1]])
        return cls(matrix, transform(pose.points, matrix))

    @property
    def span(self) -> float:
        """The frame's side in photo pixels."""
        return float(2 / np.hypot(*self.matrix[0, :2]))

    def crop(self, photo: np.ndarray, size: int) -> np.ndarray:
        """The frame's part of `photo` at `size` px. Past the photo's edge its last pixels repeat."""
        corners = transform(CORNERS, inverse(self.matrix))
        extent = np.array(photo.shape[1::-1])
        low = np.clip(corners.min(0) - 2, 0, extent - 1).astype(int)
        high = np.clip(corners.max(0) + 3, low + 1, extent).astype(int)
        part = photo[low[1] : high[1], low[0] : high[0]]
        # warpAffine does not filter, so first shrink by a whole factor, which is OpenCV's fast case.
        step = int(np.clip(self.span / size + 0.25, 1, min(part.shape[:2])))
        if step > 1:
            height, width = part.shape[0] // step, part.shape[1] // step
            part = cv2.resize(part[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA)
        origin = low + (step - 1) / 2
        part_to_photo = np.array([[step, 0, origin[0]], [0, step, origin[1]], [0, 0, 1]])
        matrix = frame_to_pixels(size) @ self.matrix @ part_to_photo
        return cv2.warpAffine(part, matrix[:2], (size, size), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
