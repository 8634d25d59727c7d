"""Teaching the VAE of hand shapes."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.networks.shapes import SILHOUETTE_SIZE, ShapeNet
from gesturegan.recognition.shapes import places, silhouette
from gesturegan.training.recognition.sign_data import Example, balanced, labels_of
from gesturegan.training.recognition.supervised import adam, fast_precision, fit

STEPS, BATCH, PIXELS = 4000, 48, 256


def teach_shapes(examples: Sequence[Example], effort: float = 1) -> ShapeNet:
    examples = [example for example in examples if example.crop is not None]
    network, weights = ShapeNet(labels_of([one.label for one in examples])), torch.tensor(balanced(examples))
    silhouettes, grid = torch.stack([silhouette(one.pose) for one in examples]), places(SILHOUETTE_SIZE)

    def loss() -> Tensor:
        """The negative variational lower bound, from a sample of the pixels."""
        batch, pixels = (
            silhouettes[torch.multinomial(weights, BATCH, replacement=True)],
            torch.randperm(len(grid))[:PIXELS],
        )
        mean, log_variance = network.encode(batch)
        with fast_precision():
            logits = network.decode(mean + torch.randn_like(mean) * (log_variance / 2).exp(), grid[pixels])
        divergence = (mean.square() + log_variance.exp() - log_variance - 1).sum(1).mean() / 2
        return F.binary_cross_entropy_with_logits(logits, batch.flatten(1)[:, pixels]) + divergence / len(grid)

    fit(network, adam(network, 4e-3), loss, max(1, round(STEPS * effort)))
    codes = network.encode(silhouettes)[0]
    for index, label in enumerate(network.labels):
        network.centres[index] = codes[[one.label == label for one in examples]].median(0).values
    return network
