"""Where training photos come from: a manifest, or plain folders of photos and videos."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.photos import photos_in, read_photo
from gesturegan.videos import VIDEO_SUFFIXES, read_frames

MANIFEST = "manifest.jsonl"
FRAMES_PER_SECOND = 6  # closer frames are near copies of each other


@dataclass(frozen=True)
class HandPhoto:
    pixels: np.ndarray
    pose: Pose
    person: str
    shoot: str
    on_black: bool = False


def find_manifest(folder: Path) -> Path | None:
    return next((path for path in (folder / MANIFEST, folder / "hands" / MANIFEST) if path.is_file()), None)


def from_manifest(path: Path) -> Iterator[HandPhoto]:
    """The photos of the manifest's train split."""
    for number, line in enumerate(tqdm(path.read_bytes().splitlines(), "Preparing", unit="photo"), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if row["split"] != "train":
                continue
            pose = Pose(row["keypoints"], row["side"])
            if not pose.has_depth:
                raise InputError("Keypoints need x, y and z.")
            pixels = read_photo(path.parent / row["file"])
            yield HandPhoto(pixels, pose, str(row["person"]), str(row["shoot"]), row.get("background") == "black")
        except KeyError as error:
            raise InputError(f"Line {number} of {path} has no {error} field.") from error
        except (ValueError, TypeError) as error:
            raise InputError(f"Line {number} of {path} cannot be used: {error}") from error


def from_folders(folder: Path) -> Iterator[HandPhoto]:
    """The largest hand in each photo and video frame. Each folder is a shoot, and each top folder a person."""
    videos = sorted(path for path in folder.rglob("*") if path.suffix.lower() in VIDEO_SUFFIXES)
    for path in tqdm([*photos_in(folder, recursive=True), *videos], "Finding hands", unit="file"):
        shoot = path.parent.relative_to(folder)
        try:
            for pixels in read_frames(path, FRAMES_PER_SECOND) if path in videos else [read_photo(path)]:
                for pose in find_hands(pixels)[:1]:
                    yield HandPhoto(pixels, pose, "".join(shoot.parts[:1]), str(shoot))
        except InputError as error:
            tqdm.write(f"Skipped {path}: {error}")
