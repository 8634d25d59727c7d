"""The paper's recipe, as a task for the same loop and with the same losses as the shipped model."""

from functools import lru_cache

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor, nn

from gesturegan.errors import InputError
from gesturegan.hands.drawing import draw_condition
from gesturegan.networks.checkpoint import PaperNetworks
from gesturegan.networks.paper import paper_discriminator
from gesturegan.synthesis.layer import to_tensor
from gesturegan.synthesis.texture import resized
from gesturegan.training.adversaries import judge, swapped
from gesturegan.training.data import TrainingData, decode
from gesturegan.training.learner import Learner
from gesturegan.training.losses import Vgg, colour_loss, cycle_loss, identity_loss
from gesturegan.training.pairing import gesture_pairs, is_held_out
from gesturegan.training.settings import Recipe
from gesturegan.training.task import Samples, Task

BETAS = (0.5, 0.999)


@lru_cache(maxsize=2)
def shuffled(count: int, seed: int, epoch: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(count)


class FramePairs(Samples):
    """Every pair once in each epoch: two pictures and their two drawings, mirrored together half the time."""

    def __init__(self, data: TrainingData, recipe: Recipe, seed: int) -> None:
        super().__init__(seed)
        self.data, self.shape = data, recipe.shape
        self.pairs = gesture_pairs(data.shoots, data.gestures)
        if recipe.split_by == "pair":
            self.pairs = self.pairs[~is_held_out(data.names[self.pairs])]
        if not len(self.pairs):
            raise InputError("The data has no pair: two photos of one hand, in one folder, with different gestures.")

    def draw(self, rng: np.random.Generator, number: int) -> tuple[Tensor, Tensor]:
        epoch, place = divmod(number, len(self.pairs))
        pair, size = self.pairs[shuffled(len(self.pairs), self.seed, epoch)[place]], self.shape.size
        pictures = [resized(decode(self.data.crops[index]), size) for index in pair]
        drawings = [
            draw_condition(self.data.joints[index], size, self.shape.conditioning, self.data.confidences[index])
            for index in pair
        ]
        mirror = [-1] if rng.random() < 0.5 else []
        first, second = (
            2 * torch.stack([to_tensor(each) for each in both]).flip(mirror) - 1 for both in (pictures, drawings)
        )
        return first, second


def in_both_directions(batch: list[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """Sources, targets and the targets' drawings: x to y for every pair, then y to x."""
    sources, drawings = (part.transpose(0, 1).flatten(0, 1) for part in batch)
    return sources, swapped(sources), swapped(drawings)


class PaperTask(Task):
    name = "generator"
    batch_size = 8
    rate = 2e-4
    plain = True

    def __init__(
        self, networks: PaperNetworks, data: TrainingData, recipe: Recipe, seed: int, accelerator: Accelerator
    ) -> None:
        def learner(network: nn.Module) -> Learner:
            return Learner(network, accelerator, muon=False, betas=BETAS, largest_gradient=np.inf)

        samples = FramePairs(data, recipe, seed)
        super().__init__(learner(networks.generator), samples)
        self.recipe, self.length = recipe, recipe.epochs * len(samples.pairs)
        self.vgg = Vgg(data.vgg).to(accelerator.device)
        count = 1 if "dual" in recipe.without else 2
        self.discriminators = [learner(paper_discriminator(3 + 1 + 3, networks.shape.width)) for _ in range(count)]
        self.learners |= {f"discriminator{number}": each for number, each in enumerate(self.discriminators)}

    def step(self, batch: list[Tensor], rate: float, number: int, progress: float) -> dict[str, Tensor]:
        sources, targets, drawings = in_both_directions(batch)
        generated = self.learner.forward(sources, drawings)
        ours, theirs = ([torch.cat([sources, drawings, pictures], dim=1)] for pictures in (generated, targets))
        discriminator, adversarial = judge(self.discriminators, ours, theirs, rate)
        losses = {"adversarial": adversarial}
        if "colour" not in self.recipe.without:
            losses["colour"] = colour_loss(generated, targets, self.recipe.colour_norm)
        if "cycle" not in self.recipe.without:
            losses["cycle"] = cycle_loss(self.learner.forward(generated, swapped(drawings)), sources)
        if "identity" not in self.recipe.without:
            losses["identity"] = identity_loss(self.vgg((generated + 1) / 2), self.vgg((targets + 1) / 2))
        weights = {"adversarial": 1, "colour": 100, "cycle": 10, "identity": 0.1 + 0.4 * progress}  # equation 15
        self.learner.descend(torch.stack([weights[name] * loss for name, loss in losses.items()]).sum(), rate)
        return losses | {"discriminator": discriminator}

    def sheet(self, network: nn.Module, batch: list[Tensor]) -> list[Tensor]:
        """Source, drawing, result and truth."""
        sources, targets, drawings = (part.chunk(2)[0] for part in in_both_directions(batch))
        return [(row + 1) / 2 for row in (sources, drawings.expand_as(sources), network(sources, drawings), targets)]
