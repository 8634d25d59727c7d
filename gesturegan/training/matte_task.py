"""Teaching the matte."""

import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.training.task import Task


class MatteTask(Task):
    name = "matte"
    batch_size = 8
    rate = 3e-3

    def step(self, batch: list[Tensor], rate: float, number: int, progress: float) -> dict[str, Tensor]:
        photo, outlines, alpha = batch
        logit = self.learner.forward(photo, outlines)
        # L1 takes the majority's side where seed mattes disagree; cross-entropy alone would hedge.
        losses = {
            "entropy": F.binary_cross_entropy_with_logits(logit, alpha),
            "alpha": F.l1_loss(logit.sigmoid(), alpha),
        }
        self.learner.descend(losses["entropy"] + 2 * losses["alpha"], rate)
        return losses

    def sheet(self, network: nn.Module, batch: list[Tensor]) -> list[Tensor]:
        photo, outlines, alpha = batch
        return [photo, photo * network(photo, outlines).sigmoid(), photo * alpha]
