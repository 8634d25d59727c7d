"""Guesses each joint's depth from a flat pose."""

import torch
from torch import Tensor, nn


class Lifter(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(43, width), nn.SiLU(), nn.Linear(width, width), nn.SiLU(), nn.Linear(width, 21)
        )

    def forward(self, joints: Tensor) -> Tensor:
        """Depth (B, 21) from the wrist, for joints (B, 21, 2) in the hand frame, in the joints' own unit."""
        joints = joints - joints[:, :1]
        size = joints[:, [5, 9, 13, 17]].norm(dim=2).mean(1, keepdim=True) + (joints[:, 5] - joints[:, 17]).norm(
            dim=1, keepdim=True
        )
        joints = 2 * joints / size[..., None]
        facing = (6 * (joints[:, 5, :1] - joints[:, 17, :1])).tanh()  # palm or back
        depth = self.layers(torch.cat([joints.flatten(1), facing], dim=1)).float()
        return (depth - depth[:, :1]) * size / 2
