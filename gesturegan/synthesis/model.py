"""The trained model."""

from collections.abc import Sequence
from pathlib import Path

import torch

from gesturegan.devices import best_device, has_fast_bfloat16
from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.networks.checkpoint import Networks, PaperNetworks, load_networks
from gesturegan.photos import PhotoSource, read_photo
from gesturegan.synthesis.depth import whole
from gesturegan.synthesis.hub import checkpoint_folder
from gesturegan.synthesis.layered import Layered
from gesturegan.synthesis.repaint import Repainter
from gesturegan.synthesis.scene import Scene


class GestureGAN:
    def __init__(self, networks: Networks | PaperNetworks, device: torch.device) -> None:
        self.device = device
        self.networks = networks.eval().requires_grad_(False).to(device)
        self.networks.lifter.cpu()  # too small to be worth the trip
        if device.type == "cpu" and has_fast_bfloat16(device):
            self.networks.generator.bfloat16()
        self._renderer = Layered(networks) if isinstance(networks, Networks) else Repainter(networks)

    @classmethod
    def from_pretrained(
        cls, name: str | Path | None = None, *, device: str | torch.device | None = None
    ) -> "GestureGAN":
        """Load the shipped checkpoint, a folder or a Hugging Face id, on CUDA, MPS or else the CPU."""
        return cls(load_networks(checkpoint_folder(name)), torch.device(device or best_device()))

    def open(self, photo: PhotoSource, hands: Sequence[Pose] | None = None) -> Scene:
        """Read a path, a PIL image or an RGB array, and find its hands unless they are given."""
        pixels = read_photo(photo)
        return Scene(self._renderer, pixels, find_hands(pixels) if hands is None else hands)

    def lifted(self, pose: Pose) -> Pose:
        """The pose with a side and a depth, guessed from its shape where it has none."""
        return whole(self.networks.lifter, pose)
