"""A clip of landmarks as the depth video that the motion network sees."""

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.skeleton import BONES, JOINTS
from gesturegan.networks.motions import FRAMES, SIZE

DOTS = 7  # along each bone
STARTS, ENDS = torch.eye(JOINTS)[torch.tensor(BONES).T]
ALONG = torch.lerp(STARTS, ENDS, torch.linspace(0, 1, DOTS)[:, None, None]).flatten(0, 1)  # from joints to dots


def resampled(clip: np.ndarray, frames: int = FRAMES) -> np.ndarray:
    """The nearest frames, with the wrist at the origin."""
    clip = clip[np.linspace(0, len(clip) - 1, frames).round().astype(int)]
    return (clip - clip[:, :1]).astype(np.float32)


def depth_volumes(clips: Tensor, seen: Tensor) -> Tensor:
    """(B, 32, 40, 40), nearer being brighter, for clips (B, 32, 21, 3). Frames after the first `seen` (B) are blank."""
    shown = torch.arange(FRAMES) < seen[:, None]
    # What is still to come must not show in the framing.
    clips = torch.where(shown[..., None, None], clips, clips[:, :1])
    clips = clips / clips.norm(dim=3, keepdim=True).amax(2, keepdim=True).clamp(min=1e-6).sqrt()
    low, high = clips.amin((1, 2), keepdim=True), clips.amax((1, 2), keepdim=True)
    clips = (clips - (low + high) / 2) / (high - low)[..., :2].amax(3, keepdim=True).clamp(min=1e-6)
    x, y, depth = (ALONG @ clips).float().unbind(3)
    column, row = ((value * 0.92 + 0.5).mul(SIZE).long().clamp(0, SIZE - 1) for value in (x, y))
    brightness = (1 - depth).clamp(0.4, 1.6) * shown[..., None]
    volumes = torch.zeros(len(clips), FRAMES, SIZE * SIZE).scatter_reduce_(2, row * SIZE + column, brightness, "amax")
    return volumes.unflatten(2, (SIZE, SIZE))
