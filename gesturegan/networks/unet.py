"""The U-Net under the generator, the matte and the plate."""

from collections.abc import Sequence
from itertools import pairwise

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = nn.Conv2d(width, width, 3, padding=1)

    def forward(self, features: Tensor) -> Tensor:
        return self.second(self.first(features).relu_()).add_(features)


class UNet(nn.Module):
    """Halves the picture once for each width after the first. It has no norms, so nothing depends on the batch."""

    def __init__(self, inputs: int, widths: Sequence[int], outputs: int) -> None:
        super().__init__()
        self.stem = nn.Conv2d(inputs, widths[0], 3, padding=1)
        self.down = nn.ModuleList(
            nn.Sequential(nn.Conv2d(fine, coarse, 3, stride=2, padding=1), Residual(coarse))
            for fine, coarse in pairwise(widths)
        )
        self.overview = nn.Linear(widths[-1], widths[-1])
        self.middle = Residual(widths[-1])
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(widths))
        self.up = nn.ModuleList(Residual(width) for width in widths[:-1])
        self.head = nn.Conv2d(widths[0], outputs, 3, padding=1)
        nn.init.normal_(self.head.weight, std=1e-3)

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs.contiguous(memory_format=torch.channels_last).to(self.stem.weight.dtype)  # slower as one call
        features, skips = self.stem(inputs).relu_(), []
        for down in self.down:
            skips.append(features)
            features = down(features)
        # Light and skin belong to the whole picture, which no convolution here spans.
        features = self.middle(features + self.overview(features.relu().mean((2, 3)))[..., None, None])
        for narrow, up, skip in zip(self.narrow[::-1], self.up[::-1], skips[::-1], strict=True):
            features = up(F.interpolate(narrow(features), scale_factor=2.0).add_(skip))
        return self.head(features).float()
