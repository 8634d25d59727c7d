"""The recognition networks' files: one for each, which also holds its labels."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file
from torch import nn

from gesturegan.errors import InputError
from gesturegan.networks.checkpoint import SHIPPED, save_network
from gesturegan.networks.forecast import ForecastNet
from gesturegan.networks.motions import MotionNet
from gesturegan.networks.shapes import ShapeNet
from gesturegan.networks.signs import SignNet

FORMAT_VERSION = 1
KINDS = {"signs": SignNet, "motions": MotionNet, "forecast": ForecastNet, "shapes": ShapeNet}


def load(name: str, folder: Path | None = None) -> Any:
    """The network in `folder`, or the shipped one if the folder holds only others."""
    if folder and not any((folder / f"{kind}.safetensors").is_file() for kind in KINDS):
        raise InputError(f"{folder} holds no recognizer. Give a folder that `gesturegan teach` wrote.")
    path = SHIPPED / "recognition" / f"{name}.safetensors"
    if folder and (folder / path.name).is_file():
        path = folder / path.name
    try:
        with safe_open(path, "pt") as file:
            config = json.loads(file.metadata()["config"])
        if config.pop("format_version") > FORMAT_VERSION:
            raise InputError(f"{path} has a newer format. Upgrade GestureGAN to open it.")
        network = KINDS[name](**config)
        network.load_state_dict(load_file(path))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{path} is damaged. Download or train it again.") from error
    return network.eval().requires_grad_(False)


def save(name: str, folder: Path, network: nn.Module) -> None:
    config = {"format_version": FORMAT_VERSION} | ({"labels": network.labels} if hasattr(network, "labels") else {})
    save_network(folder, name, network, {"config": json.dumps(config)})
