"""Fills in the background behind a hand."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.networks.sizes import halved
from gesturegan.networks.unet import UNet


def flood(image: Tensor, known: Tensor) -> Tensor:
    """Spread the known pixels of `image` (B, C, H, W) smoothly over the rest, coarse to fine."""
    if min(image.shape[2:]) == 1:
        return image
    weight = halved(known)
    coarse = halved(image * known) / weight.clamp(min=1e-6)
    coarse = flood(coarse, (2 * weight).clamp(max=1))
    return torch.lerp(F.interpolate(coarse, image.shape[2:], mode="bilinear"), image, known)


class Plate(nn.Module):
    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.unet = UNet(4, widths, 3)

    def forward(self, photo: Tensor, hole: Tensor) -> Tensor:
        """RGB in 0–1 (B, 3, H, W), with the pixels where `hole` is 1 replaced."""
        rough = flood(photo, 1 - hole)
        centred = rough - rough.mean((2, 3), keepdim=True)
        # Working in units of the picture's contrast keeps a plain wall plain.
        contrast = centred.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.01
        inputs = torch.cat([centred / contrast, hole], dim=1)
        return rough + hole * contrast * self.unet(inputs)
