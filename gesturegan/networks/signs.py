"""Names a hand's shape from its keypoints and from its picture."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from gesturegan.hands.skeleton import JOINTS, KNUCKLES

PICTURE_SIZE = 56
PAIRS = torch.triu_indices(JOINTS, JOINTS, 1)


class KeypointNet(nn.Module):
    def __init__(self, outputs: int, width: int = 256) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(4 * JOINTS + PAIRS.shape[1], width),
            *(layer for _ in range(2) for layer in (nn.LayerNorm(width), nn.SiLU(), nn.Linear(width, width))),
            nn.SiLU(),
            nn.Linear(width, outputs),
        )

    def forward(self, points: Tensor) -> Tensor:
        """Logits for flat joints (B, 21, 2) as they lie in the picture, at any place and size."""
        points = torch.view_as_complex((points - points.mean(1, keepdim=True)).contiguous())
        points = points / points.abs().mean(1, keepdim=True)
        # Direction matters too: it is all that tells H from U.
        upright = points * torch.sgn(points[:, KNUCKLES].mean(1, keepdim=True) - points[:, :1]).conj()
        gaps = (torch.view_as_real(points[:, PAIRS[0]] - points[:, PAIRS[1]]).square().sum(2) + 0.01).log() / 2
        return self.layers(torch.cat([points.real / 2, points.imag / 2, upright.real, upright.imag, gaps], dim=1))


def block(inputs: int, outputs: int, stride: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


class PictureNet(nn.Module):
    def __init__(self, outputs: int, widths: Sequence[int] = (16, 48, 80, 128)) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            block(1, widths[0], 2),
            *(nn.Sequential(block(fine, coarse, 2), block(coarse, coarse, 1)) for fine, coarse in pairwise(widths)),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Linear(widths[-1], outputs),
        ).to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, grey: Tensor) -> Tensor:
        """Logits for close-ups (B, 1, 56, 56) in 0–1. Only local contrast is used, so skin tone and light drop out."""
        size = grey.shape[-1]
        offsets = torch.arange(size) - torch.arange(size)[:, None]
        blur = (offsets.square() / -32).softmax(1)
        detail = grey - blur @ grey @ blur.T
        return self.layers(
            detail / ((blur @ detail.square() @ blur.T).sqrt() + 0.3 * detail.std((2, 3), keepdim=True) + 1e-3)
        )


class SignNet(nn.Module):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.keypoints = KeypointNet(len(labels) + 1)  # the last output is "no sign"
        self.picture = PictureNet(len(labels))
