"""The discriminators' turn in a training step."""

import torch
from torch import Tensor

from gesturegan.training.learner import Learner
from gesturegan.training.losses import adversarial_loss, discriminator_loss


def swapped(batch: Tensor) -> Tensor:
    """Each example's partner. A batch holds every pair in one direction, and then every pair in the other."""
    return batch.roll(len(batch) // 2, dims=0)


def judge(
    discriminators: list[Learner], generated: list[Tensor], real: list[Tensor], rate: float
) -> tuple[Tensor, Tensor]:
    """Train two discriminators on a direction each (equation 17), or one on both (equation 16).

    `generated` and `real` are a discriminator's arguments. Returns their loss, and then the generator's.
    """
    losses, verdicts = [], []
    for share, discriminator in enumerate(discriminators):
        ours, theirs = ([part.chunk(len(discriminators))[share] for part in parts] for parts in (generated, real))
        both = [torch.cat([one, other.detach()]) for one, other in zip(theirs, ours, strict=True)]
        losses.append(discriminator_loss(*discriminator.forward(*both).float().chunk(2)))
        discriminator.descend(losses[-1], rate)
        verdicts.append(discriminator.network(*ours).float())
    return torch.stack(losses).mean(), adversarial_loss(torch.cat(verdicts))
