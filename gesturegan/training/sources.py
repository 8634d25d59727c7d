"""Where photos of hands come from: a manifest, the paper's two data sets, or plain folders of photos and videos."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.hands.pose_files import surest_hand
from gesturegan.hands.wrist import placed
from gesturegan.photos import photos_in, read_photo
from gesturegan.videos import VIDEO_SUFFIXES, read_frames

MANIFEST = "manifest.jsonl"
FRAMES_PER_SECOND = 6  # closer frames are near copies of each other
NTU_OR_SENZ3D = re.compile(r"(?:.*/)?[PS](\d+)/(G\d+)/\d+(?:-color)?\.\w+")
HELD_OUT_PEOPLE = 0.2


@dataclass(frozen=True)
class HandPhoto:
    pixels: np.ndarray
    pose: Pose
    person: str
    shoot: str
    name: str = ""  # the same wherever the data is kept
    gesture: str = ""
    on_black: bool = False
    confidences: np.ndarray | None = None  # OpenPose's, where the data has them


def find_manifest(folder: Path) -> Path | None:
    return next((path for path in (folder / MANIFEST, folder / "hands" / MANIFEST) if path.is_file()), None)


def hand_photos(data: Path, split: str | None) -> Iterator[HandPhoto]:
    """The photos of one split, or of all. Plain folders and videos have no splits, and give all that they hold."""
    if not data.exists():
        raise InputError(f"There is nothing at {data}.")
    if data.is_file():
        return hands_in(data, data.parent, "", "")
    if manifest := find_manifest(data):
        return from_manifest(manifest, split)
    videos = sorted(path for path in data.rglob("*") if path.suffix.lower() in VIDEO_SUFFIXES)
    files = [*photos_in(data, recursive=True), *videos]
    named = {path: match for path in files if (match := NTU_OR_SENZ3D.fullmatch(path.relative_to(data).as_posix()))}
    return from_paper_set(data, named, split) if named else from_folders(data, files)


def from_manifest(path: Path, split: str | None) -> Iterator[HandPhoto]:
    for number, line in enumerate(tqdm(path.read_bytes().splitlines(), "Reading", unit="photo"), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if split not in (row["split"], None):
                continue
            pose = Pose(row["keypoints"], row["side"])
            if not pose.has_depth:
                raise InputError("Keypoints need x, y and z.")
            labels = str(row["person"]), str(row["shoot"]), row["file"], str(row.get("gesture", ""))
            pixels, on_black = read_photo(path.parent / row["file"]), row.get("background") == "black"
            if on_black:  # cropped tight, so the edge that a crop repeats must be black, not a fingertip
                pixels, pose = np.pad(pixels, ((4, 4), (4, 4), (0, 0))), placed(pose, 4 + 4j)
            yield HandPhoto(pixels, pose, *labels, on_black)
        except KeyError as error:
            raise InputError(f"Line {number} of {path} has no {error} field.") from error
        except (ValueError, TypeError) as error:
            raise InputError(f"Line {number} of {path} cannot be used: {error}") from error


def from_paper_set(folder: Path, named: dict[Path, re.Match], split: str | None) -> Iterator[HandPhoto]:
    """NTU's `P1/G1/1.jpg` or Senz3D's `S1/G1/1-color.png`. The last fifth of the people are the test split."""
    people = sorted({int(match[1]) for match in named.values()})
    held_out = people[len(people) - max(1, round(HELD_OUT_PEOPLE * len(people))) :]
    for path, match in tqdm(named.items(), "Finding hands", unit="photo"):
        if split in (None, "test" if int(match[1]) in held_out else "train"):
            yield from hands_in(path, folder, match[1], match[1], match[2])


def from_folders(folder: Path, files: list[Path]) -> Iterator[HandPhoto]:
    """Each folder is a shoot, and each top folder a person."""
    for path in tqdm(files, "Finding hands", unit="file"):
        shoot = path.parent.relative_to(folder)
        yield from hands_in(path, folder, "".join(shoot.parts[:1]), shoot.as_posix())


def hands_in(path: Path, root: Path, person: str, shoot: str, gesture: str = "") -> Iterator[HandPhoto]:
    """The largest hand in a photo or in each frame of a video. An OpenPose file beside a photo has the last word."""
    try:
        is_video, openpose = path.suffix.lower() in VIDEO_SUFFIXES, path.with_name(f"{path.stem}_keypoints.json")
        for number, pixels in enumerate(read_frames(path, FRAMES_PER_SECOND) if is_video else [read_photo(path)]):
            labels = person, shoot, f"{path.relative_to(root).as_posix()}#{number}", gesture
            if openpose.is_file() and not is_video:
                pose, confidences = surest_hand(openpose.read_bytes(), (pixels.shape[1], pixels.shape[0]))
                yield HandPhoto(pixels, pose, *labels, confidences=confidences)
            else:
                yield from (HandPhoto(pixels, pose, *labels) for pose in find_hands(pixels)[:1])
    except InputError as error:
        tqdm.write(f"Skipped {path}: {error}", file=sys.stderr)
