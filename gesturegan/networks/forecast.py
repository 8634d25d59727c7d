"""Guesses where a hand's joints are going."""

import torch
from torch import Tensor, nn

from gesturegan.hands.skeleton import JOINTS

PAST = 5  # poses


class ForecastNet(nn.Module):
    def __init__(self, width: int = 192) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(PAST * JOINTS * 2, width),
            nn.SiLU(),
            nn.Linear(width, width),
            nn.SiLU(),
            nn.Linear(width, 2 * JOINTS),
        )

    def forward(self, past: Tensor) -> Tensor:
        """The joints to come (B, 21, 2), for flat joints (B, 5, 21, 2) from the wrist, at any size."""
        now = past[:, -1:]
        size = now.norm(dim=3, keepdim=True).mean(2, keepdim=True)
        steps = past.diff(dim=1) / size
        inputs = now.flatten(1) / size.flatten(1), (8 * steps).tanh().flatten(1)
        # It says how far each joint's last two steps carry on. Left to place joints freely, it learns only its clips.
        gains = self.layers(torch.cat(inputs, dim=1)).view(-1, 2, JOINTS, 1)
        return (now + (gains * steps[:, -2:]).sum(1, keepdim=True) * size)[:, 0]
