"""The paper's losses. Equation numbers are those of Tang et al., 2018."""

from itertools import pairwise

import numpy as np
import torch
import torch.nn.functional as F
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor, nn

from gesturegan.errors import InputError

VGG_REPO = "timm/vgg16.tv_in1k"
VGG_BLOCKS = ((3, 64, 64), (64, 128, 128), (128, 256, 256, 256))  # up to relu1_2, relu2_2 and relu3_3


def colour_loss(generated: Tensor, real: Tensor, order: int = 1) -> Tensor:
    """Equation 8: a norm for each channel, summed, so that no channel's error steers another's gradient."""
    errors = (generated - real).flatten(2)
    norms = errors.abs().mean(2) if order == 1 else errors.norm(dim=2) / errors.shape[2] ** 0.5
    return norms.sum(1).mean()


def cycle_loss(returned: Tensor, source: Tensor) -> Tensor:
    """Equation 13: sent to another pose and back, a hand should be as it was."""
    return (returned - source).abs().mean()


def identity_loss(generated_features: list[Tensor], real_features: list[Tensor]) -> Tensor:
    """Equation 14, on the features that `Vgg` gives."""
    pairs = zip(generated_features, real_features, strict=True)
    return torch.stack([(ours - theirs).abs().mean().float() for ours, theirs in pairs]).sum()


def discriminator_loss(real_logits: Tensor, generated_logits: Tensor) -> Tensor:
    """One discriminator's half of equation 17."""
    return (F.softplus(-real_logits).mean() + F.softplus(generated_logits).mean()) / 2


def adversarial_loss(generated_logits: Tensor) -> Tensor:
    """The generator maximises log D, as in section 3.3."""
    return F.softplus(-generated_logits).mean()


def vgg_layers() -> nn.Sequential:
    """The start of VGG16, numbered as in its published weights."""
    layers: list[nn.Module] = []
    for widths in VGG_BLOCKS:
        for before, after in pairwise(widths):
            layers += [nn.Conv2d(before, after, 3, padding=1), nn.ReLU(inplace=True)]
        layers.append(nn.MaxPool2d(2))
    return nn.Sequential(*layers[:-1])


def download_vgg() -> dict[str, np.ndarray]:
    try:
        path = hf_hub_download(VGG_REPO, "model.safetensors")
    except OSError as error:
        raise InputError(f"Preparing data needs {VGG_REPO} from huggingface.co. Check the connection.") from error
    with safe_open(path, "numpy") as weights:
        return {name: weights.get_tensor(f"features.{name}").astype(np.float16) for name in vgg_layers().state_dict()}


class Vgg(nn.Module):
    """ImageNet's VGG16, in place of the paper's face network. It gives the features at the end of each block."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        super().__init__()
        self.layers = vgg_layers().requires_grad_(False)
        self.layers.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
        self.mean = nn.Buffer(torch.tensor([0.485, 0.456, 0.406])[:, None, None])
        self.deviation = nn.Buffer(torch.tensor([0.229, 0.224, 0.225])[:, None, None])
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, pictures: Tensor) -> list[Tensor]:
        maps, found = ((pictures - self.mean) / self.deviation).contiguous(memory_format=torch.channels_last), []
        for layer in self.layers:
            if isinstance(layer, nn.MaxPool2d):
                found.append(maps)
            maps = layer(maps)
        return [*found, maps]
