"""The four networks that the app loads, and the folder that holds them."""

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
from gesturegan.networks.plate import Plate

FORMAT_VERSION = 1
NETWORKS = ("lifter", "matte", "plate", "generator")
CONFIG_FILE = "config.json"
FILES = [CONFIG_FILE, *(f"{name}.safetensors" for name in NETWORKS)]
SHIPPED = bundled("checkpoints")


@dataclass(frozen=True)
class Widths:
    lifter: int = 256
    matte: tuple[int, ...] = (16, 24, 32, 48, 64)
    plate: tuple[int, ...] = (16, 32, 48, 64, 96)
    generator: tuple[int, ...] = (16, 48, 96, 144, 192)


class Networks(nn.Module):
    def __init__(self, widths: Widths) -> None:
        super().__init__()
        self.widths = widths
        self.lifter = Lifter(widths.lifter)
        self.matte = Matte(widths.matte)
        self.plate = Plate(widths.plate)
        self.generator = Generator(widths.generator)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    @classmethod
    def load(cls, folder: Path) -> "Networks":
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            raise InputError(f"{folder} is not a whole checkpoint: it has no {missing[0]}. Download or train it again.")
        try:
            config = json.loads((folder / CONFIG_FILE).read_bytes())
            if config["format_version"] > FORMAT_VERSION:
                raise InputError(f"The checkpoint in {folder} has a newer format. Upgrade GestureGAN to open it.")
            networks = cls(Widths(**config["widths"]))
            for name in NETWORKS:
                networks.get_submodule(name).load_state_dict(load_file(folder / f"{name}.safetensors"))
            if not all(weights.isfinite().all() for weights in networks.parameters()):
                raise ValueError("non-finite weights")
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, RuntimeError, SafetensorError) as error:
            raise InputError(f"The checkpoint in {folder} is damaged. Download or train it again.") from error
        return networks


def save_network(folder: Path, name: str, network: nn.Module, widths: Widths) -> None:
    """Write one network in half precision. A folder loads only once all four have been written."""
    weights = {key: value.to("cpu", torch.float16).contiguous() for key, value in network.state_dict().items()}
    with replacing(folder / f"{name}.safetensors") as draft:
        draft.write_bytes(save(weights))
    with replacing(folder / CONFIG_FILE) as draft:
        draft.write_text(json.dumps({"format_version": FORMAT_VERSION, "widths": asdict(widths)}) + "\n")
