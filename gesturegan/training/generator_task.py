"""Teaching the generator with the paper's objective (its equation 15)."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.networks.discriminator import PatchDiscriminator
from gesturegan.networks.sizes import doubled
from gesturegan.synthesis.guide import Guide
from gesturegan.synthesis.layer import generator_inputs, premultiplied
from gesturegan.training.adversaries import judge, swapped
from gesturegan.training.learner import Learner
from gesturegan.training.losses import Vgg, colour_loss, cycle_loss, identity_loss
from gesturegan.training.pairs import PATCH, Example, Pairs
from gesturegan.training.task import Task

WEIGHTS = {"colour": 2.0, "alpha": 2.0, "identity": 0.18, "adversarial": 0.18, "cycle": 1.0}
ADVERSARIAL_FROM = 0.15  # of the run; the cycle loss starts then too
CYCLE_EVERY = 8
DISCRIMINATOR_RATE = 0.5  # of the generator's
SKIN = (0.62, 0.47, 0.4)  # every hand is judged in one tone, so dark hands weigh as much as light ones


def both_directions(pair: list[Example]) -> Example:
    """One batch: the second photo to the first, then the first to the second."""
    first, second = pair
    guide = Guide(*map(torch.cat, zip(first.guide, second.guide, strict=True)))
    target, shown, background, patch = (
        torch.cat([getattr(first, name), getattr(second, name)]) for name in ("target", "shown", "background", "patch")
    )
    return Example(target, guide, shown, background, patch)


def translate(generator: nn.Module, source: Tensor, target: Tensor, guide: Guide) -> tuple[Tensor, Tensor, Tensor]:
    """Return the generated layer, its alpha's logit and the warped source. All layers are premultiplied."""
    small, warped, maps = generator_inputs(source, guide)
    # In use the photo's forearm stays, and the hand must join it. Here the target's forearm plays that part.
    warped = torch.lerp(warped, target, doubled(guide.forearm))
    colour, logit = generator(small, warped, maps)
    alpha = logit.sigmoid()
    return torch.cat([colour * alpha, alpha], dim=1), logit, warped


def composite(layer: Tensor, background: Tensor) -> Tensor:
    colour, alpha = layer.split([3, 1], dim=1)
    return (colour + alpha) * layer.new_tensor(SKIN)[:, None, None] + background * (1 - alpha)


def patches(pictures: Tensor, places: Tensor) -> Tensor:
    return torch.stack(
        [
            F.avg_pool2d(picture[:, top : top + PATCH * step, left : left + PATCH * step], step)
            for picture, (left, top, step) in zip(pictures.unbind(), places.tolist(), strict=True)
        ]
    )


class GeneratorTask(Task):
    name = "generator"
    batch_size = 4  # pairs, each learned in both directions
    rate = 1.5e-3

    def __init__(self, learner: Learner, samples: Pairs, vgg: dict[str, np.ndarray]) -> None:
        super().__init__(learner, samples)
        accelerator = learner.accelerator
        self.vgg = Vgg(vgg).to(accelerator.device)
        # One for each direction, as in equation 17. Each sees a picture, the warped source and the skeleton.
        self.discriminators = [
            Learner(PatchDiscriminator(3 + 4 + 1), accelerator, muon=False, betas=(0.5, 0.99)) for _ in range(2)
        ]
        self.learners |= {f"discriminator{number}": learner for number, learner in enumerate(self.discriminators)}

    def step(self, batch: list[Example], rate: float, number: int, progress: float) -> dict[str, Tensor]:
        example = both_directions(batch)
        target = premultiplied(example.target)
        layer, logit, warped = self.generate(self.learner.forward, example, target)
        picture, truth = composite(layer, example.background), composite(target, example.background)
        generated, real = patches(picture, example.patch), patches(truth, example.patch)
        generated_features, real_features = self.vgg(generated), self.vgg(real)
        losses = {
            "colour": colour_loss(picture, truth),
            "alpha": F.binary_cross_entropy_with_logits(logit, target[:, 3:]),
            "identity": identity_loss(generated_features, real_features),
        }
        reported = {}
        if progress >= ADVERSARIAL_FROM:
            skeleton = doubled(example.guide.pose[:, :6].amax(1, keepdim=True))
            condition = patches(torch.cat([warped, skeleton], dim=1), example.patch) / 2
            ours = [torch.cat([4 * generated - 2, condition], dim=1), *generated_features[1:]]
            theirs = [torch.cat([4 * real - 2, condition], dim=1), *real_features[1:]]
            reported["discriminator"], losses["adversarial"] = judge(
                self.discriminators, ours, theirs, rate * DISCRIMINATOR_RATE
            )
            if number % CYCLE_EVERY == 0:
                returned, _, _ = translate(self.learner.forward, swapped(layer), target, example.guide)
                losses["cycle"] = cycle_loss(composite(returned, example.background), truth)
        self.learner.descend(torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum(), rate)
        return losses | reported

    @staticmethod
    def generate(generator: nn.Module, example: Example, target: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        guide = example.guide._replace(visible=example.guide.visible * example.shown)
        return translate(generator, swapped(target) * doubled(example.shown), target, guide)

    def sheet(self, network: nn.Module, batch: list[Example]) -> list[Tensor]:
        """Source, warped source, result and truth."""
        example = both_directions(batch)
        target = premultiplied(example.target)
        layer, _, warped = self.generate(network, example, target)
        return [
            composite(row, torch.full_like(example.background, 0.2)).chunk(2)[0]
            for row in (swapped(target), warped, layer, target)
        ]
