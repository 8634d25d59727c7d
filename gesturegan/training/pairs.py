"""The generator's examples: two cut-outs of one hand, and the guides from each to the other."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from gesturegan.files import replacing
from gesturegan.hands.frame import frame_to_pixels
from gesturegan.hands.skeleton import KNUCKLES, thumb_side, transform
from gesturegan.networks.matte import Matte
from gesturegan.networks.sizes import HAND_SIZE, doubled, halved
from gesturegan.synthesis.guide import PALM_CAPSULES, RADII, Capsules, Guide, pull
from gesturegan.synthesis.layer import cut_out, find_matte, mean_tone, to_pixels, to_relative, to_tensor
from gesturegan.training import augment
from gesturegan.training.data import TrainingData, decode
from gesturegan.training.lining_up import NEAR, lined_up, moved_fingers
from gesturegan.training.rendering.studio import Studio
from gesturegan.training.seed_mattes import misfit
from gesturegan.training.task import Samples, choose

CUTOUT = np.dtype([("rgba", np.uint8, (HAND_SIZE, HAND_SIZE, 4)), ("doubt", np.float32)])
PATCH = 64
SELF_PAIRS = 0.05
DRAG_PAIRS = 0.3
RENDERED_PAIRS = 0.3
SHARP = 170  # photos with fewer pixels across the frame teach at half size only


@torch.no_grad()
def write_cutouts(data: TrainingData, network: Matte, path: Path) -> None:
    """Cut out every hand with the matte network, and note how far each cut can be trusted."""
    device = next(network.parameters()).device
    with replacing(path) as draft:
        cutouts = np.lib.format.open_memmap(draft, "w+", CUTOUT, (len(data.crops),))
        for index in tqdm(range(len(cutouts)), "Cutting out", unit="photo"):
            crop, capsules = to_tensor(decode(data.crops[index])).to(device), Capsules(data.joints[index], device)
            seed = to_tensor(decode(data.mattes[index])).to(device)
            alpha = doubled(seed) if data.misfits[index] == 0 else find_matte(network, crop, capsules)
            small, hand = halved(alpha), 1 - capsules.forearm()
            # Two methods seldom agree on a wrong matte, and a skeleton off the hand is a wrong label.
            disagreement = float(((small - seed).abs() * hand).sum() / (small * hand).sum().clamp(min=1))
            cutouts[index] = to_pixels(cut_out(crop, alpha)), disagreement + misfit(small[0].cpu().numpy(), capsules)
        cutouts.flush()
        del cutouts


class Hand(NamedTuple):
    rgba: np.ndarray
    joints: np.ndarray
    is_sharp: bool


class Example(NamedTuple):
    """One direction of a pair: what it should end as, and how to get there from the other."""

    target: Tensor  # a layer
    guide: Guide
    shown: Tensor  # (1, 128, 128): the part of the other layer that the generator is given
    background: Tensor
    patch: Tensor  # left, top and step of the 64 px patch that the identity loss and the discriminator see


class Pairs(Samples):
    def __init__(self, data: TrainingData, cutouts: Path, seed: int) -> None:
        super().__init__(seed)
        self.data = data
        self.cutouts = np.load(cutouts, mmap_mode="r")
        doubt = np.array(self.cutouts["doubt"])
        # Ready-made cut-outs have the only exact outlines, so they are drawn more often.
        self.weights = data.weights * np.where(data.misfits == 0, 2.2, doubt <= max(0.2, np.median(doubt)))
        self.thumb_sides = np.array([thumb_side(joints) for joints in data.joints])
        self.studio = Studio(self.cutouts["rgba"], data.joints, data.weights * (doubt <= 0.2))

    def partner(self, rng: np.random.Generator, first: int, like_a_drag: bool) -> int:
        """Another photo of the shoot, most often from the same side, or `first` itself."""
        weights = (self.data.shoots == self.data.shoots[first]) * (self.weights > 0).astype(float)
        weights *= np.exp(-(((self.thumb_sides - self.thumb_sides[first]) / 0.45) ** 2)) + 0.03
        if like_a_drag:
            moved = moved_fingers(self.data.joints[first], self.data.joints).sum(1)
            weights *= np.array([0.1, 1, 0.3, 0.03, 0.01, 0.003])[moved]
        weights[first] = 0
        return first if not weights.any() or rng.random() < SELF_PAIRS else choose(rng, weights)

    def hands(self, rng: np.random.Generator) -> tuple[Hand, Hand]:
        like_a_drag = rng.random() < DRAG_PAIRS
        if self.studio.has_skins and rng.random() < RENDERED_PAIRS:
            first, second = (Hand(*render, is_sharp=False) for render in self.studio.pair(rng, like_a_drag))
            return first, second
        index = choose(rng, self.weights)
        other = self.partner(rng, index, like_a_drag)
        first, second = (
            Hand(np.array(self.cutouts["rgba"][each]), self.data.joints[each], self.data.resolutions[each] > SHARP)
            for each in (index, other)
        )
        if other == index:
            return first, first
        if like_a_drag and np.abs(first.joints - second.joints)[KNUCKLES, :2].max() < NEAR:
            return first, Hand(*lined_up(second.rgba, second.joints, onto=first.joints), second.is_sharp)
        return first, second

    def draw(self, rng: np.random.Generator, number: int) -> tuple[Example, Example]:
        hands = self.hands(rng)
        matrix, contrast, saturation = augment.jitter(rng), rng.uniform(0.75, 1.3), rng.uniform(0.6, 1.2)
        shading = to_tensor(augment.smooth_noise(rng, HAND_SIZE, 3) * 25).exp()
        cutouts, capsules = [], []
        for rgba, joints, _ in hands:
            cutout = to_tensor(augment.warp(rgba, matrix))
            cutout[:3] = (
                torch.lerp(cutout[:3].mean(0), cutout[:3], saturation)
                .clamp_(min=1e-3)
                .log_()
                .mul_(contrast)
                .exp_()
                .mul_(shading)
            )
            cutouts.append(cutout)
            # In use a target's depth is a guess.
            capsules.append(Capsules(transform(joints, matrix) + rng.normal(0, [0.002, 0.002, 0.012], (21, 3))))
        guides = Guide.between(capsules[1], capsules[0]), Guide.between(capsules[0], capsules[1])
        tone = mean_tone(cutouts[0], capsules[0])
        for cutout, own_tone in zip(cutouts, (tone, tone * exposure(cutouts[0], cutouts[1], guides[1])), strict=True):
            cutout[:3] = to_relative(cutout[:3], own_tone).clamp_(max=2.5)

        background = torch.from_numpy(augment.background(rng, self.data.backgrounds, HAND_SIZE)).permute(2, 0, 1)
        examples = []
        for hand, cutout, drawn, guide in zip(hands, cutouts, capsules, guides, strict=True):
            shown = some_bones(rng, drawn) if hands[0] is hands[1] else torch.ones_like(guide.visible)
            examples.append(Example(cutout, guide, shown, background, patch(rng, drawn, hand.is_sharp)))
        return examples[0], examples[1]


def patch(rng: np.random.Generator, capsules: Capsules, is_sharp: bool) -> Tensor:
    step = 1 if is_sharp and rng.random() < 0.5 else 2
    joints = transform(capsules.joints[1:21], frame_to_pixels(HAND_SIZE))[:, :2]
    centre = joints[rng.integers(20)] * 0.6 + joints.mean(0) * 0.4 + rng.normal(0, 8, 2)
    corner = np.clip(centre - PATCH * step / 2, 0, HAND_SIZE - PATCH * step)
    return torch.tensor([*corner.astype(int), step])


def exposure(first: Tensor, second: Tensor, guide: Guide) -> Tensor:
    """How much brighter the second cut-out is, judged on the skin that both show. Cameras change it between shots."""
    pulled, second = pull(halved(first), guide.flow), halved(second)
    weight = pulled[3:] * second[3:] * (guide.visible * guide.alike + 0.02) + 1e-6
    ours, theirs = (
        (cutout[:3] * weight).sum((1, 2), keepdim=True) / weight.sum() + 0.03 for cutout in (second, pulled)
    )
    return ours / theirs


def some_bones(rng: np.random.Generator, capsules: Capsules) -> Tensor:
    """A photo paired with itself teaches by having parts hidden, which must then be drawn from the rest."""
    shown = np.ones(len(RADII))
    if rng.random() < 0.8:
        shown[2:PALM_CAPSULES] = rng.random(4) < 0.7
        shown[PALM_CAPSULES:] = (np.arange(3) < rng.choice([0, 1, 3], 5)[:, None]).ravel()
    return capsules.spread(shown[None])
