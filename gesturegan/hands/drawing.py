"""Skeletons as pictures."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import BONES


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
