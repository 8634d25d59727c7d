"""A network together with what trains it."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from accelerate import Accelerator
from torch import Tensor, nn

from gesturegan.errors import InputError

MIN_MUON_SIDE = 20  # heads and other thin layers do better under Adam


class Diverged(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The loss is no longer a finite number, so training has stopped. The last good checkpoint is "
            "untouched: resume from it with a lower --rate."
        )


class Muon(torch.optim.Optimizer):
    """Momentum whose update is made orthogonal (Jordan et al., 2024).

    torch's own Muon takes no convolution kernels, and always multiplies in bfloat16, which most CPUs emulate.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0, "momentum": 0.9, "weight_decay": 0.03})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            if "momentum" not in self.state[weight]:
                self.state[weight]["momentum"] = torch.zeros_like(weight)
            momentum = self.state[weight]["momentum"].lerp_(weight.grad, 1 - group["momentum"])
            update = weight.grad.lerp(momentum, group["momentum"]).flatten(1)
            update = self.orthogonal(update) if len(update) <= update.shape[1] else self.orthogonal(update.T).T
            # Scaled to the size of an Adam step, so that one learning rate serves both.
            size = 0.2 * max(update.shape) ** 0.5
            weight.mul_(1 - group["lr"] * group["weight_decay"]).add_(
                update.reshape(weight.shape), alpha=-group["lr"] * size
            )

    @staticmethod
    def orthogonal(wide: Tensor) -> Tensor:
        """Five Newton-Schulz steps, which take every singular value close to 1."""
        wide = wide / (wide.norm() + 1e-12)
        for _ in range(5):
            gram = wide @ wide.T
            wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
        return wide


class Learner:
    def __init__(
        self,
        network: nn.Module,
        accelerator: Accelerator,
        *,
        muon: bool = True,
        betas: tuple[float, float] = (0.9, 0.99),
        largest_gradient: float = 1.0,
    ) -> None:
        self.accelerator, self.largest_gradient = accelerator, largest_gradient
        self.network = network.to(accelerator.device)
        self.forward = accelerator.prepare(self.network)  # shares gradients among processes
        wide = [
            muon and weight.ndim > 1 and min(weight.flatten(1).shape) >= MIN_MUON_SIDE
            for weight in network.parameters()
        ]
        weights = list(zip(network.parameters(), wide, strict=True))
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.Adam([weight for weight, is_wide in weights if not is_wide], betas=betas)
        ]
        if any(wide):
            self.optimisers.append(Muon([weight for weight, is_wide in weights if is_wide]))

    def descend(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        self.accelerator.backward(loss, inputs=list(self.network.parameters()))
        # Gradients are shared by now, so every process sees a bad one and stops together.
        if not (
            nn.utils.clip_grad_norm_(self.network.parameters(), self.largest_gradient).isfinite() and loss.isfinite()
        ):
            raise Diverged
        with self.accelerator.autocast():
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()

    def state_dict(self) -> dict[str, Tensor]:
        state = {f"network/{name}": value for name, value in self.network.state_dict().items()}
        for number, optimiser in enumerate(self.optimisers):
            for index, values in optimiser.state_dict()["state"].items():
                state |= {f"optimiser{number}/{index}/{name}": value for name, value in values.items()}
        return state

    def load_state_dict(self, state: dict[str, Tensor]) -> None:
        self.network.load_state_dict(under("network", state))
        for number, optimiser in enumerate(self.optimisers):
            values: dict[int, dict[str, Tensor]] = defaultdict(dict)
            for key, value in under(f"optimiser{number}", state).items():
                index, name = key.split("/")
                values[int(index)][name] = value
            optimiser.load_state_dict(optimiser.state_dict() | {"state": values})


def under(prefix: str, state: dict[str, Tensor]) -> dict[str, Tensor]:
    return {key.removeprefix(f"{prefix}/"): value for key, value in state.items() if key.startswith(f"{prefix}/")}
