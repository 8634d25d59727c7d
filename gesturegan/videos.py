"""Reading videos."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from gesturegan.errors import InputError

VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}
MAX_MINUTES = 30


def read_frames(path: Path, per_second: float) -> Iterator[np.ndarray]:
    """Upright RGB frames, about `per_second` for each second of the video."""
    video = cv2.VideoCapture(str(path))
    try:
        if not video.isOpened():
            raise InputError("The file is not a video that can be read.")
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = video.get(cv2.CAP_PROP_FPS)
        if video.get(cv2.CAP_PROP_FRAME_COUNT) > MAX_MINUTES * 60 * rate:
            raise InputError(f"The video is longer than {MAX_MINUTES} minutes. Cut it first.")
        for index in count():
            if not video.grab():
                return
            if index % max(1, round(rate / per_second)) == 0:
                yield cv2.cvtColor(video.retrieve()[1], cv2.COLOR_BGR2RGB)
    finally:
        video.release()
