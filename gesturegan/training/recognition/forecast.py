"""Teaching the network that foresees a pose."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gesturegan.errors import InputError
from gesturegan.networks.forecast import PAST, ForecastNet
from gesturegan.recognition.forecast import STEP_SECONDS, STEPS_AHEAD
from gesturegan.recognition.motions import CLIP_SECONDS
from gesturegan.recognition.volumes import resampled
from gesturegan.training.recognition.motion_data import Clip, balanced
from gesturegan.training.recognition.supervised import adam, fit, viewed

STEPS, BATCH = 2500, 256
JITTER = 0.012


def windows(clips: Sequence[Clip]) -> Tensor:
    """(clips, starts, 5 + 3, 21, 3): every stretch of past and future, in each clip's mean joint distance."""
    points = torch.from_numpy(np.array([resampled(clip.points, round(CLIP_SECONDS / STEP_SECONDS)) for clip in clips]))
    points /= points.norm(dim=3, keepdim=True).mean((1, 2), keepdim=True)
    # A hand that has only just been seen is taken to have been still.
    points = torch.cat([points[:, :1].expand(-1, PAST - 2, -1, -1), points], dim=1)
    return points.unfold(1, PAST + STEPS_AHEAD, 1).movedim(-1, 2)


def slowed(stretches: Tensor) -> Tensor:
    """At between 0.4 and all of their speed, about the present."""
    frames = torch.arange(stretches.shape[1])
    times = PAST - 1 + (frames - PAST + 1) * torch.empty(len(stretches), 1).uniform_(0.4, 1.3).clamp(max=1)
    return torch.einsum("bts,bsjc->btjc", (1 - (times[..., None] - frames).abs()).clamp(min=0), stretches)


def teach_forecast(clips: Sequence[Clip], effort: float = 1) -> ForecastNet:
    if not clips:
        raise InputError("No clip of a hand was found. Give a folder that has a folder of videos for each motion.")
    network, stretches, weights = ForecastNet(), windows(clips), torch.tensor(balanced(clips))
    # Most of a clip is a held pose, from which there is little to learn.
    movement = stretches[:, :, :PAST].diff(dim=2).norm(dim=4).mean((2, 3)).clamp(0.005, 0.05)
    weights = (weights[:, None] * movement).flatten()

    def loss() -> Tensor:
        chosen = stretches[torch.unravel_index(torch.multinomial(weights, BATCH, replacement=True), movement.shape)]
        # The clips close the hand and never open it, so some are played backwards.
        chosen = torch.where(torch.rand(BATCH, 1, 1, 1) < 0.3, chosen.flip(1), chosen)
        points = viewed(slowed(chosen), tilt=0.4, roll=0.6)[..., :2]
        points[:, :PAST] += torch.randn(BATCH, PAST, 21, 2) * torch.rand(BATCH, 1, 1, 1) * JITTER
        return (network(points[:, :PAST]) - points[:, -1]).norm(dim=2).mean()

    fit(network, adam(network, 2e-3), loss, max(1, round(STEPS * effort)))
    return network
