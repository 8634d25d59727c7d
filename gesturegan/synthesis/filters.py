"""Small filters on maps (C, H, W). OpenCV does these many times faster than torch on a CPU."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor


def each_channel(maps: Tensor, change: Callable[[np.ndarray], np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack([change(channel) for channel in maps.cpu().numpy()])).to(maps.device)


def blur(maps: Tensor, sigma: float) -> Tensor:
    size = 2 * int(2.5 * sigma + 0.5) + 1
    return each_channel(maps, lambda channel: cv2.GaussianBlur(channel, (size, size), sigma))


def dilate(maps: Tensor, radius: int) -> Tensor:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
    return each_channel(maps, lambda channel: cv2.dilate(channel, disc))


def erode(maps: Tensor, radius: int) -> Tensor:
    return -dilate(-maps, radius)


def distance_outside(mask: Tensor) -> Tensor:
    """Each pixel's distance, in pixels, from the nearest true one."""
    return each_channel((~mask).byte(), lambda channel: cv2.distanceTransform(channel, cv2.DIST_L2, 5)).clamp(max=1e3)
