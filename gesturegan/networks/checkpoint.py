"""The networks that the app loads, and the folder that holds them: a file for each, and their sizes."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from gesturegan.errors import InputError
from gesturegan.files import bundled, replacing
from gesturegan.networks.generator import Generator
from gesturegan.networks.lifter import Lifter
from gesturegan.networks.matte import Matte
from gesturegan.networks.paper import PaperGenerator
from gesturegan.networks.plate import Plate

FORMAT_VERSION = 1
NETWORKS = ("lifter", "matte", "plate", "generator")
CONFIG_FILE = "config.json"
FILES = [CONFIG_FILE, *(f"{name}.safetensors" for name in NETWORKS)]
SHIPPED = bundled("checkpoints")


@dataclass(frozen=True)
class Widths:
    lifter: int = 256
    matte: tuple[int, ...] = (16, 32, 64, 96, 128)
    plate: tuple[int, ...] = (16, 32, 48, 64, 96)
    generator: tuple[int, ...] = (16, 48, 96, 144, 192)


class Networks(nn.Module):
    """The layered model, which is the one that ships."""

    def __init__(self, widths: Widths) -> None:
        super().__init__()
        self.config = {"widths": asdict(widths)}
        self.lifter = Lifter(widths.lifter)
        self.matte = Matte(widths.matte)
        self.plate = Plate(widths.plate)
        self.generator = Generator(widths.generator)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]


@dataclass(frozen=True)
class PaperShape:
    size: int = 256
    width: int = 64
    conditioning: str = "skeleton"
    hand_crops: bool = False  # the hand frame in place of the whole photo
    lifter: int = Widths.lifter


class PaperNetworks(nn.Module):
    """The paper's model. Its generator needs no depth, but the editor's kinematics do."""

    def __init__(self, shape: PaperShape) -> None:
        super().__init__()
        self.shape, self.config = shape, {"paper": asdict(shape)}
        self.lifter = Lifter(shape.lifter)
        self.generator = PaperGenerator(shape.size, shape.width)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]


def load_networks(folder: Path) -> Networks | PaperNetworks:
    def file(name: str) -> Path:
        if not (folder / name).is_file():
            raise InputError(f"{folder} is not a whole checkpoint: it has no {name}. Download or train it again.")
        return folder / name

    try:
        config = json.loads(file(CONFIG_FILE).read_bytes())
        if config["format_version"] > FORMAT_VERSION:
            raise InputError(f"The checkpoint in {folder} has a newer format. Upgrade GestureGAN to open it.")
        networks = (
            PaperNetworks(PaperShape(**config["paper"])) if "paper" in config else Networks(Widths(**config["widths"]))
        )
        for name, network in networks.named_children():
            network.load_state_dict(load_file(file(f"{name}.safetensors")))
        if not all(weights.isfinite().all() for weights in networks.parameters()):
            raise ValueError("non-finite weights")
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RuntimeError, SafetensorError) as error:
        raise InputError(f"The checkpoint in {folder} is damaged. Download or train it again.") from error
    return networks


def save_config(folder: Path, networks: Networks | PaperNetworks) -> None:
    text, path = json.dumps({"format_version": FORMAT_VERSION} | networks.config) + "\n", folder / CONFIG_FILE
    if path.exists() and path.read_text() != text:
        raise InputError(f"{folder} holds a model of another kind or size. Choose another --out.")
    with replacing(path) as draft:
        draft.write_text(text)


def save_network(folder: Path, name: str, network: nn.Module, metadata: dict[str, str] | None = None) -> None:
    """Write one network in half precision. A folder loads only once all of its networks have been written."""
    weights = {key: value.to("cpu", torch.float16).contiguous() for key, value in network.state_dict().items()}
    with replacing(folder / f"{name}.safetensors") as draft:
        draft.write_bytes(save(weights, metadata))
