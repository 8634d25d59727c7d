"""Skeletons as pictures."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from gesturegan.hands.frame import frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import BONES, JOINTS, KNUCKLES, transform

PAPER_SIZE = 256


def draw_skeletons(poses: Sequence[Pose], size: tuple[int, int]) -> Image.Image:
    """OpenPose's picture of hands, as ControlNet reads it: rainbow bones and blue joints on black."""
    canvas = np.zeros((size[1], size[0], 3), np.uint8)
    for pose in poses:
        points, width = pose.points[:, :2].round().astype(int).tolist(), max(2, round(pose.palm_length / 30))
        for start, end in BONES:
            colour = [255 * part for part in colorsys.hsv_to_rgb((end - 1) / len(BONES), 1, 1)]
            cv2.line(canvas, points[start], points[end], colour, width, cv2.LINE_AA)
        for point in points:
            cv2.circle(canvas, point, round(1.5 * width), (0, 0, 255), cv2.FILLED, cv2.LINE_AA)
    return Image.fromarray(canvas)


def draw_condition(
    joints: np.ndarray, size: int, conditioning: str, confidences: np.ndarray | None = None
) -> np.ndarray:
    """The paper's grey picture of a pose, for joints in frame coordinates.

    `conditioning` is "keypoints" (radius 4) or "skeleton" (width 4), or either after "weighted-". Other sizes
    than 256 px are scaled from it.
    """
    canvas = np.zeros((PAPER_SIZE, PAPER_SIZE), np.uint8)
    points = transform(joints[:, :2], frame_to_pixels(PAPER_SIZE)).round().astype(int).tolist()
    weighted = conditioning.startswith("weighted-") and confidences is not None
    levels = (255 * np.clip(confidences if weighted else np.ones(JOINTS), 0, 1)).round().tolist()  # type: ignore[arg-type]
    if conditioning.endswith("keypoints"):
        for point, level in zip(points, levels, strict=True):
            cv2.circle(canvas, point, 4, [level], cv2.FILLED)
    else:
        for start, end in BONES:
            cv2.line(canvas, points[start], points[end], [levels[end]], 4)
    return cv2.resize(canvas, (size, size), interpolation=cv2.INTER_AREA)


def silhouette(points: np.ndarray, shape: tuple[int, ...], width: float) -> np.ndarray:
    """255 on the palm, and on bones of the given width."""
    mask, joints = np.zeros(shape[:2], np.uint8), points[:, :2].round().astype(np.int32)
    cv2.fillConvexPoly(mask, cv2.convexHull(joints[[0, 1, *KNUCKLES]]), [255])
    return cv2.polylines(mask, [joints[list(bone)] for bone in BONES], False, [255], max(1, round(width)))
