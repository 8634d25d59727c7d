"""Turning what a user names (a preset, a pose file, another photo) into a target for one hand of a scene."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.hands.pose_files import MAX_JSON_BYTES, read_poses
from gesturegan.hands.presets import fit, preset, preset_named
from gesturegan.hands.skeleton import WRIST
from gesturegan.hands.wrist import is_within_reach
from gesturegan.photos import read_photo
from gesturegan.synthesis.scene import Scene

TargetFor = Callable[[Scene, int], Pose]  # read once, it serves any hand of any scene


def target_named(name: str) -> TargetFor:
    """A preset by its name, or else a file by its path."""
    if preset_named(name):
        return lambda scene, hand: preset(name, scene.hand(hand))
    if not Path(name).is_file():
        raise InputError(f"{name} is neither a preset nor a file. `gesturegan presets` lists the presets.")
    return target_in(Path(name))


def target_in(path: Path) -> TargetFor:
    """The pose in a JSON file or in a photo."""
    if path.suffix.lower() == ".json":
        with path.open("rb") as file:
            data = file.read(MAX_JSON_BYTES + 1)
        read_poses(data, (1000, 1000))  # refuses a bad file before any photo is opened
        return lambda scene, hand: from_json(scene, data, hand)
    found = find_hands(read_photo(path))
    if not found:
        raise InputError("No hand was found in the photo to copy the pose from.")
    return lambda scene, hand: fit(found[0], scene.hand(hand))


def from_json(scene: Scene, data: bytes | str, hand: int = 0) -> Pose:
    """A pose drawn over this hand is taken as it is. One from elsewhere gives its shape only."""
    own = scene.hand(hand)
    nearest = min(
        read_poses(data, scene.size), key=lambda pose: np.linalg.norm(pose.points[WRIST, :2] - own.points[WRIST, :2])
    )
    in_place = scene.with_depth(Pose(nearest.points), hand)
    # Tools disagree on which hand is the left, so a skeleton that faces as this hand does is taken for it.
    if is_within_reach(in_place, own) and (nearest.side == own.side or in_place.shows_palm == own.shows_palm):
        return in_place
    return fit(scene.lifted(nearest), own)
