"""Spotting a motion in a stream of poses, and naming it while it is still under way."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from gesturegan.networks.motions import FRAMES, MotionNet
from gesturegan.recognition.history import History
from gesturegan.recognition.volumes import depth_volumes, resampled

CLIP_SECONDS = 2.0
LEAD_SECONDS = 0.35  # of a clip come before the movement is noticed
STARTS_AT, ENDS_AT = 0.9, 0.45  # palm lengths a second, about the wrist
REST_SECONDS = 0.3
FIRST_GUESS, GUESS_EVERY = 0.2, 0.12
THRESHOLD, EARLY_THRESHOLD = 0.8, 0.93
IDLE = "neutral_palm"  # the shipped class for an open hand that does nothing much


@dataclass(frozen=True)
class Motion:
    name: str
    ended: bool  # if not, this is a guess from its beginning


@torch.inference_mode()
def motion_chances(network: MotionNet, clips: np.ndarray, seen: int = FRAMES) -> Tensor:
    """(B, labels + 1): the product of both streams' probabilities, normalised, after `seen` frames of each clip."""
    high, low = network(depth_volumes(torch.from_numpy(clips), torch.full([len(clips)], seen)))
    return (high + low).softmax(1)


class MotionSpotter:
    def __init__(self, network: MotionNet) -> None:
        self.network = network
        self.start: float | None = None
        self.moved_at = self.guessed_at = 0.0
        self.guess: Motion | None = None

    def forget(self) -> None:
        self.start = self.guess = None

    def update(self, history: History, speed: float) -> Motion | None:
        now = history.times[-1]
        if len(history.times) == 1:
            self.forget()
        if self.start is None:
            if speed < STARTS_AT:
                return None
            self.start, self.guessed_at = now - LEAD_SECONDS, now + FIRST_GUESS
        if speed > ENDS_AT:
            self.moved_at = now
        ended = now - self.moved_at > REST_SECONDS or now - self.start > CLIP_SECONDS
        if ended or now - self.guessed_at > GUESS_EVERY:
            clip = resampled(history.at(self.start + np.linspace(0, CLIP_SECONDS, FRAMES)))
            seen = FRAMES if ended else round(FRAMES * (now - self.start) / CLIP_SECONDS)
            chance, best = motion_chances(self.network, clip[None], seen)[0, :-1].max(0)
            name, is_sure = self.network.labels[best], chance > (THRESHOLD if ended else EARLY_THRESHOLD)
            self.guess = Motion(name, ended) if is_sure and name != IDLE else None
            self.guessed_at = now
        motion = self.guess
        if ended:
            self.forget()
        return motion
