"""The pose to come."""

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.pose import Pose
from gesturegan.networks.forecast import PAST, ForecastNet
from gesturegan.recognition.history import History

STEP_SECONDS = 1 / 15
STEPS_AHEAD = 3
TRUST = 0.5  # a free hand stops and turns back more often than those in the training clips


@torch.inference_mode()
def foreseen(network: ForecastNet, past: Tensor) -> Tensor:
    return torch.lerp(past[:, -1], network(past), TRUST)


def coming_pose(network: ForecastNet, history: History) -> Pose:
    """A fifth of a second from now. Only the shape is foreseen; the wrist stays."""
    past = history.at(history.times[-1] - STEP_SECONDS * np.arange(PAST)[::-1])[..., :2]
    offsets = foreseen(network, torch.tensor(past - past[:, :1], dtype=torch.float32)[None])[0].numpy()
    return Pose(past[-1, 0] + offsets, history.poses[-1].side)
