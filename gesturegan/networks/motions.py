"""The two-stream 3D CNN that names a motion."""

from collections.abc import Sequence
from itertools import pairwise

import torch
import torch.nn.functional as F
from torch import Tensor, nn

FRAMES, SIZE = 32, 40
SOBEL = torch.tensor([[-1.0, 0, 1], [-2, 0, 2], [-1, 0, 1]]) / 4


class Stream(nn.Module):
    """Four 3D convolutions, each with max pooling, and two dense layers."""

    def __init__(self, outputs: int, widths: Sequence[int] = (2, 16, 32, 48, 64)) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            *(
                nn.Sequential(
                    nn.Conv3d(narrow, wide, 3, stride=2 if narrow == widths[0] else 1, padding=1, bias=False),
                    nn.MaxPool3d(2, ceil_mode=True),
                    nn.BatchNorm3d(wide),
                    nn.ReLU(True),
                )
                for narrow, wide in pairwise(widths)
            )
        ).to(memory_format=torch.channels_last_3d)  # type: ignore[call-overload]
        self.dense = nn.Sequential(
            nn.Linear(widths[-1], 128),
            nn.ReLU(),
            nn.Dropout(0.2),
            nn.Linear(128, 64),
            nn.ReLU(),
            nn.Linear(64, outputs),
        )

    def forward(self, volumes: Tensor) -> Tensor:
        volumes = volumes.contiguous(memory_format=torch.channels_last_3d)
        return self.dense(self.convolutions(volumes).mean((2, 3, 4)))


class MotionNet(nn.Module):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.high, self.low = Stream(len(labels) + 1), Stream(len(labels) + 1)  # the last output is "no motion"

    def forward(self, depth: Tensor) -> tuple[Tensor, Tensor]:
        """Each stream's logits for depth volumes (B, 32, 40, 40). Their sum multiplies the probabilities."""
        return self.high(with_gradient(depth)), self.low(with_gradient(F.avg_pool2d(depth, 2)))


def with_gradient(depth: Tensor) -> Tensor:
    """(B, 2, T, H, W): the depth and its Sobel gradient, each with a mean of 0 and a variance of 1."""
    down, across = (
        F.conv2d(depth, kernel.expand(FRAMES, 1, 3, 3), padding=1, groups=FRAMES).float() for kernel in (SOBEL.T, SOBEL)
    )
    return F.instance_norm(torch.stack([depth, down.abs_() + across.abs_()], dim=1))
