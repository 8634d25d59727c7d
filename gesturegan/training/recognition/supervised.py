"""The loop that trains each of the recognition networks, and their one augmentation of keypoints."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from tqdm import trange

from gesturegan.devices import has_fast_bfloat16
from gesturegan.training.learner import Diverged

WARM_UP = 0.05


def fit(
    network: nn.Module, optimiser: torch.optim.Optimizer, loss_of_a_batch: Callable[[], Tensor], steps: int
) -> None:
    """The rate rises to the optimiser's own, then falls to zero."""
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    network.train().requires_grad_()
    for _ in (bar := trange(steps, desc=type(network).__name__, mininterval=1, leave=False)):
        optimiser.zero_grad()
        loss = loss_of_a_batch()
        if not loss.isfinite():
            raise Diverged
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimiser.step()
        schedule.step()
        bar.set_postfix(loss=loss.item(), refresh=False)
    network.eval().requires_grad_(False)


def adam(network: nn.Module, rate: float) -> torch.optim.Optimizer:
    return torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)


def fast_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=has_fast_bfloat16(torch.device("cpu")))


def viewed(points: Tensor, tilt: float | Tensor, roll: float | Tensor, mirror: bool = True) -> Tensor:
    """Joints (B, ..., 3) from another angle, a little stretched, and half of them mirrored. Angles are deviations."""
    count = len(points)
    turn = torch.stack([torch.randn(count) * spread for spread in (tilt, tilt, roll)], dim=1)[:, None]
    matrix = (
        torch.linalg.matrix_exp(torch.linalg.cross(turn, torch.eye(3)[None])) * (0.1 * torch.randn(count, 1, 3)).exp()
    )
    if mirror:
        matrix[..., 0] *= torch.randn(count, 1).sign()
    return (points.reshape(count, -1, 3) @ matrix).view_as(points)
