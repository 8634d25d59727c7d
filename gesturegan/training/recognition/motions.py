"""Teaching the motion network, on whole clips and on their beginnings."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.networks.motions import FRAMES, MotionNet
from gesturegan.recognition.volumes import depth_volumes, resampled
from gesturegan.training.recognition.motion_data import Clip, balanced
from gesturegan.training.recognition.sign_data import labels_of
from gesturegan.training.recognition.supervised import fit, viewed

STEPS, BATCH = 700, 24
BEGINNINGS = 0.3
BACKWARDS = 0.12


def teach_motions(clips: Sequence[Clip], effort: float = 1, mirror: bool = True) -> MotionNet:
    """With `mirror` either hand works, but a motion and its mirror image are the same."""
    network = MotionNet(labels_of([clip.label for clip in clips]))
    points = torch.from_numpy(np.array([resampled(clip.points) for clip in clips]))
    points /= points.norm(dim=3, keepdim=True).mean((1, 2), keepdim=True)
    weights = torch.tensor(balanced(clips))
    undoing = weights * is_new_backwards(points)
    # Clips end with a rest, which backwards would put the movement later than it ever is in use.
    backwards = points[:, (FRAMES * 5 // 8 - torch.arange(FRAMES)).clamp(min=0)]
    points, weights = torch.cat([points, backwards]), torch.cat([weights, BACKWARDS * F.normalize(undoing, 1, 0)])
    classes = torch.tensor([network.labels.index(clip.label) for clip in clips] + [len(network.labels)] * len(clips))

    def loss() -> Tensor:
        chosen = torch.multinomial(weights, BATCH, replacement=True)
        moves = viewed(retimed(points[chosen]), tilt=0.4, roll=0.3, mirror=mirror)
        moves = moves + 0.03 * torch.randn(BATCH, 1, 21, 3) + 0.008 * torch.randn_like(moves)
        seen = torch.where(torch.rand(BATCH) < BEGINNINGS, torch.randint(FRAMES // 5, FRAMES, (BATCH,)), FRAMES)
        high, low = (
            F.cross_entropy(logits, classes[chosen], label_smoothing=0.05)
            for logits in network(depth_volumes(moves, seen))
        )
        return high + low

    optimiser = torch.optim.SGD(network.parameters(), 0.06, momentum=0.9, nesterov=True, weight_decay=1e-3)
    fit(network, optimiser, loss, max(1, round(STEPS * effort)))
    return network


def is_new_backwards(clips: Tensor) -> Tensor:
    """Which clips, played backwards, are like none of the motions. They teach "no motion", such as opening a fist."""
    change = (clips[:, -1] - clips[:, 0]).flatten(1)
    return torch.cdist(-change, change).amin(1) > 0.6 * change.norm(dim=1).clamp(min=2)


def retimed(clips: Tensor) -> Tensor:
    """Shifted in time, faster or slower, and unevenly so."""
    count = len(clips)
    times = torch.linspace(0, 1, FRAMES) ** (0.25 * torch.randn(count, 1)).exp()
    times = times * torch.empty(count, 1).uniform_(0.8, 1.3) + torch.empty(count, 1).uniform_(-0.15, 0.05)
    return clips[torch.arange(count)[:, None], (times.clamp(0, 1) * (FRAMES - 1)).round().long()]
