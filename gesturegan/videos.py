"""Reading and writing videos."""

from collections.abc import Iterable, Iterator
from itertools import chain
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
    return (frame for _, frame in timed_frames(path, per_second))


def timed_frames(path: Path, per_second: float, max_side: float = np.inf) -> Iterator[tuple[float, np.ndarray]]:
    """Upright RGB frames, each with its time in seconds, and about `per_second` of them at most."""
    if not path.is_file():
        raise InputError(f"There is no file at {path}.")
    video, last = cv2.VideoCapture(str(path.resolve())), -np.inf  # resolved, so that no name is taken for a URL
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if video.get(cv2.CAP_PROP_FRAME_COUNT) > MAX_MINUTES * 60 * video.get(cv2.CAP_PROP_FPS):
            raise InputError(f"The video is longer than {MAX_MINUTES} minutes. Cut it first.")
        while video.grab():
            seconds = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if abs(seconds - last) > 0.9 / per_second:
                last, frame = seconds, video.retrieve()[1]
                if (scale := max_side / max(frame.shape)) < 1:
                    frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                yield seconds, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
        if last == -np.inf:
            raise InputError("The file is not a video that can be read.")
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
