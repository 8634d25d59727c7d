import os

import torch

from gesturegan.synthesis.model import GestureGAN
from gesturegan.web.page import launch


def run(checkpoint: str | None, host: str | None, port: int | None) -> None:
    # A Space sees all of its host's cores but may use only this many, and surplus threads stall each other.
    if os.environ.get("SPACE_ID") and (cores := os.environ.get("CPU_CORES")):
        torch.set_num_threads(max(1, int(float(cores))))
    launch(GestureGAN.from_pretrained(checkpoint), host, port).block_thread()
