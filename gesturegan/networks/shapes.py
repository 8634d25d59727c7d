"""A VAE of hand silhouettes, with a 2D latent space and a coordinate (CPPN) decoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

SILHOUETTE_SIZE = 32
WAVES = torch.tensor([2.0, 4, 8, 16])


class ShapeNet(nn.Module):
    centres: Tensor  # (labels, 2): where each sign lies in the latent space

    def __init__(self, labels: Sequence[str], width: int = 96) -> None:
        super().__init__()
        self.labels = list(labels)
        self.register_buffer("centres", torch.zeros(len(labels), 2))
        self.encoder = nn.Sequential(
            nn.Flatten(),
            nn.Linear(SILHOUETTE_SIZE**2, 128),
            nn.SiLU(),
            nn.Linear(128, 128),
            nn.SiLU(),
            nn.Linear(128, 4),
        )
        self.of_code = nn.Sequential(
            nn.Linear(2, 128), nn.SiLU(), nn.Linear(128, 128), nn.SiLU(), nn.Linear(128, width)
        )
        self.of_place = nn.Linear(3 + 4 * len(WAVES), width)
        self.decoder = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1)
        )

    def encode(self, silhouettes: Tensor) -> tuple[Tensor, ...]:
        """The code's mean and log variance, each (B, 2)."""
        return self.encoder(silhouettes).float().chunk(2, dim=1)

    def decode(self, codes: Tensor, places: Tensor) -> Tensor:
        """The logit (B, N) that each of `places` (N, 2), in frame coordinates, is on the hand."""
        phases = (places[..., None] * WAVES).flatten(1)
        where = self.of_place(torch.cat([places, places.norm(dim=1, keepdim=True), phases.sin(), phases.cos()], dim=1))
        return self.decoder(self.of_code(codes)[:, None] + where)[..., 0].float()
