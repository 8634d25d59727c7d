"""The two resolutions of the hand frame, and going from one to the other."""

import cv2
import torch
import torch.nn.functional as F
from torch import Tensor

GUIDE_SIZE = 128  # the networks do their work at this size and below
HAND_SIZE = 256  # the generator's source and output


def doubled(maps: Tensor) -> Tensor:
    """From the guide's size to the hand's. On a CPU, OpenCV gives the same numbers four times as fast."""
    channels, (height, width) = maps.flatten(0, -3), maps.shape[-2:]
    if maps.is_cpu and maps.dtype == torch.float32 and not maps.requires_grad:
        large = channels.new_empty(len(channels), 2 * height, 2 * width)
        for channel, into in zip(channels.numpy(), large.numpy(), strict=True):
            cv2.resize(channel, into.shape[::-1], into)
    else:
        large = F.interpolate(channels[None], scale_factor=2.0, mode="bilinear")[0]
    return large.unflatten(0, maps.shape[:-2])


def halved(maps: Tensor) -> Tensor:
    """The mean of each 2×2 block. On a CPU this is several times faster than `avg_pool2d`."""
    rows = maps[..., ::2, :] + maps[..., 1::2, :]
    return (rows[..., ::2] + rows[..., 1::2]).mul_(0.25)
