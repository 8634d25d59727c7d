"""Separates a hand's skin from everything else."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from gesturegan.networks.unet import UNet


class Matte(nn.Module):
    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.unet = UNet(3 + 2 + 6, widths, 1)

    def forward(self, photo: Tensor, outlines: Tensor) -> Tensor:
        """The alpha's logit (B, 1, H, W), from RGB in 0–1 and the skeleton's six outlines."""
        inside = outlines.amax(1, keepdim=True)
        core = (inside > 1.4).float() + 1e-6
        # Measured against the skin on the bones, a dark hand in dim light looks like any other.
        light = (photo + 0.04).log()
        light = light - (light * core).sum((2, 3), keepdim=True) / core.sum((2, 3), keepdim=True)
        hue = 4 * (light[:, :2] - light[:, 1:])
        inputs = torch.cat([1.5 * light, hue, outlines], dim=1)
        return 4 * self.unet(inputs)
