"""The two resolutions of the hand frame, and going from one to the other."""

import torch.nn.functional as F
from torch import Tensor

GUIDE_SIZE = 128  # the networks do their work at this size and below
HAND_SIZE = 256  # the generator's source and output


def doubled(maps: Tensor) -> Tensor:
    """From the guide's size to the hand's."""
    if maps.ndim == 3:
        return doubled(maps[None])[0]
    return F.interpolate(maps, scale_factor=2.0, mode="bilinear")


def halved(maps: Tensor) -> Tensor:
    """The mean of each 2×2 block. On a CPU this is several times faster than `avg_pool2d`."""
    rows = maps[..., ::2, :] + maps[..., 1::2, :]
    return (rows[..., ::2] + rows[..., 1::2]).mul_(0.25)
