"""Reading and writing videos."""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image

from gesturegan.errors import InputError

VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}
ANIMATION_SUFFIXES = (".gif", ".mp4")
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


def write_animation(frames: Iterable[Image.Image], file: BinaryIO, suffix: str, per_second: int) -> None:
    if suffix.lower() not in ANIMATION_SUFFIXES:
        raise InputError("The animation's name must end in .gif or .mp4.")
    (write_gif if suffix.lower() == ".gif" else write_mp4)(iter(frames), file, per_second)


def write_gif(frames: Iterator[Image.Image], file: BinaryIO, per_second: int) -> None:
    # One palette and no dither, so that the background is the same in every frame and does not shimmer.
    first = next(frames)
    palette = first.quantize(255, kmeans=1)
    start, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in chain([first], frames))
    start.save(file, "GIF", save_all=True, append_images=rest, duration=1000 // per_second, loop=0)


def write_mp4(frames: Iterator[Image.Image], file: BinaryIO, per_second: int) -> None:
    import av  # OpenCV's wheels cannot write H.264, which is what browsers and phones play

    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", per_second, options={"crf": "19", "preset": "veryfast"})
        for index, frame in enumerate(frames):
            if index == 0:
                stream.width, stream.height = frame.width // 2 * 2, frame.height // 2 * 2  # H.264 needs even sides
            container.mux(stream.encode(av.VideoFrame.from_image(frame.crop((0, 0, stream.width, stream.height)))))
        container.mux(stream.encode())
