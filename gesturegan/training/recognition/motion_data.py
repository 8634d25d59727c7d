"""Labelled clips of landmarks."""

import sys
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.hands.detector import HandFollower
from gesturegan.videos import VIDEO_SUFFIXES, read_frames

ASPECT = 4 / 3  # of the webcam frames across which a landmark file's x runs from 0 to 1
MIN_FRAMES = 5
SWIPES = ("swipe_left", "swipe_right")  # with the wrist fixed they have lost their travel; the path names them


@dataclass(frozen=True)
class Clip:
    label: str
    points: np.ndarray  # (frames, 21, 3)
    person: int = 0


def read_clips(data: Path) -> list[Clip]:
    """A landmark file, or a folder of short videos for each motion."""
    if not data.exists():
        raise InputError(f"There is nothing at {data}.")
    if data.is_dir():
        videos = sorted(path for path in data.glob("*/*") if path.suffix.lower() in VIDEO_SUFFIXES)
        return [clip for path in tqdm(videos, "Following hands", unit="video") if (clip := clip_in(path))]
    try:
        arrays = np.load(data)
        clips = np.split(arrays["points"] * np.array([ASPECT, 1, ASPECT]), np.cumsum(arrays["length"])[:-1])
        return [
            Clip(*fields) for fields in zip(arrays["label"].tolist(), clips, arrays["person"].tolist(), strict=True)
        ]
    except (ValueError, LookupError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{data} is not an .npz file with points, length, label and person.") from error


def clip_in(video: Path) -> Clip | None:
    try:
        poses = [pose.points for pose in map(HandFollower().find, read_frames(video, 30)) if pose]
        if len(poses) < MIN_FRAMES:
            raise InputError(f"A hand was seen in fewer than {MIN_FRAMES} frames.")
    except InputError as error:
        tqdm.write(f"Skipped {video}: {error}", file=sys.stderr)
        return None
    return Clip(video.parent.name, np.array(poses))


def balanced(clips: Sequence[Clip]) -> np.ndarray:
    """Weights under which every person's every motion is about as likely."""
    counts = Counter((clip.label, clip.person) for clip in clips)
    weights = np.array([counts[clip.label, clip.person] ** -0.8 for clip in clips])
    return weights / weights.sum()
