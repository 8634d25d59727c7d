import os
from pathlib import Path

import cv2
import torch

from gesturegan.recognition.recognizer import Recognizer
from gesturegan.synthesis.model import GestureGAN
from gesturegan.web.page import launch

MAX_THREADS = 4


def run(checkpoint: str | None, host: str | None, port: int | None, recognizer: Path | None) -> None:
    # A Space sees all of its host's cores but may use only CPU_CORES of them.
    cores = int(float(os.environ.get("CPU_CORES", 0))) or torch.get_num_threads()
    # Half are left for the browser and the web server: a frame's threads wait for the slowest of them.
    threads = min(MAX_THREADS, max(1, cores // 2))
    torch.set_num_threads(threads)
    cv2.setNumThreads(threads)
    launch(GestureGAN.from_pretrained(checkpoint), host, port, recognizer=Recognizer(recognizer)).block_thread()
