"""A hand on its own: (4, 256, 256) tensors of colour and alpha in the hand frame.

The colour is relative to the hand's mean tone, so that the generator sees dark and light skin alike.
"""

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.networks.matte import Matte
from gesturegan.networks.plate import flood
from gesturegan.networks.sizes import doubled, halved
from gesturegan.synthesis.guide import Capsules, Guide, pull, ramp

BLACK_LEVEL = 0.03  # keeps the ratio of two near-black colours from being noise
SKIN_REACH = 0.5  # palm lengths from the skeleton, which may have missed a finger


def to_tensor(pixels: np.ndarray) -> Tensor:
    """(H, W, C) bytes to (C, H, W) in 0–1."""
    return torch.from_numpy(np.stack(cv2.split(pixels))).float().mul_(1 / 255)


def to_pixels(maps: Tensor) -> np.ndarray:
    """(C, H, W) in 0–1 to (H, W, C) bytes."""
    return np.atleast_3d(cv2.merge(list((maps.detach() * 255).add_(0.5).clamp_(0, 255).byte().cpu().numpy())))


def find_matte(network: Matte, crop: Tensor, capsules: Capsules) -> Tensor:
    """The alpha (1, 256, 256) of the hand in `crop`. Skin far from the skeleton is someone else's."""
    small = halved(crop)
    logit = network(small[None], capsules.outlines()[None])[0]
    return ramp(doubled(logit).sigmoid(), 0.1, 0.9) * doubled(capsules.within(SKIN_REACH))


def cut_out(crop: Tensor, alpha: Tensor) -> Tensor:
    """RGBA whose edge pixels take their colour from further in, since theirs is part background."""
    inside = F.avg_pool2d(alpha, 7, stride=1, padding=3, count_include_pad=False)
    return torch.cat([flood(crop[None], ramp(inside, 0.72, 0.98)[None])[0], alpha])


def mean_tone(cutout: Tensor, capsules: Capsules) -> Tensor:
    """(3, 1, 1): the hand's mean colour, forearm left out."""
    small = halved(cutout)
    weight = (small[3:] + 1e-3) * (capsules.distance < 0) * (1 - capsules.forearm()) + 1e-9
    return (small[:3] * weight).sum((1, 2), keepdim=True) / weight.sum() + BLACK_LEVEL


def to_relative(colour: Tensor, tone: Tensor) -> Tensor:
    return (colour + BLACK_LEVEL) / tone - 1


def to_absolute(colour: Tensor, tone: Tensor) -> Tensor:
    return (colour + 1) * tone - BLACK_LEVEL


def premultiplied(layer: Tensor) -> Tensor:
    colour, alpha = layer.split([3, 1], dim=-3)
    return torch.cat([colour * alpha, alpha], dim=-3)


def generator_inputs(source: Tensor, guide: Guide) -> tuple[Tensor, Tensor, Tensor]:
    """The generator's three arguments, for a batch of premultiplied layers."""
    warped = pull(source, doubled(guide.flow)) * doubled(guide.visible)
    return halved(source), warped, torch.cat([guide.pose, guide.visible, guide.alike, guide.forearm], dim=1)
