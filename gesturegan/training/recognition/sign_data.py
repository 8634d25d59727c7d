"""Labelled hands for the sign network: reading, selecting and balancing them, and making up non-signs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.articulation import Articulation
from gesturegan.hands.frame import PALM, HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.recognition.signs import MARGIN, close_up
from gesturegan.training.sources import HandPhoto, find_manifest, hand_photos

SHAPES = {name: shape for shape in ("O/0", "V/2", "W/6", "F/9") for name in shape.split("/")}
# Their x runs from 0 to 1 across frames of this shape.
LANDMARK_SETS = {"letters-one-signer.npz": 16 / 9, "letters-2d.npz": 1}
CROP_SIZE, CROP_ROOM = 72, 1.25  # room for the augmentation to turn and shift the picture
STRAYS = 0.03
UNLIKE = 0.25  # palm lengths between two signs' joints, on average


@dataclass(frozen=True)
class Example:
    label: str
    pose: Pose
    person: str  # begins with the data set's name and a slash
    crop: np.ndarray | None = None

    @classmethod
    def of(cls, photo: HandPhoto, label: str) -> "Example":
        crop = close_up(photo.pixels, photo.pose, CROP_SIZE, MARGIN * CROP_ROOM)
        return cls(label, photo.pose, photo.person, crop)


def read_examples(data: Path, split: str | None = "train") -> list[Example]:
    """A manifest's labelled photos and the landmark sets beside them, or a folder of photos for each sign."""
    manifest, photos = find_manifest(data), hand_photos(data, split)
    if not manifest:
        return [Example.of(photo, photo.person) for photo in photos if photo.person]
    examples = [Example.of(photo, SHAPES.get(photo.gesture, photo.gesture)) for photo in photos if photo.gesture]
    for name, aspect in LANDMARK_SETS.items():
        if split in ("train", None) and (path := manifest.parent.parent / "landmarks" / name).is_file():
            examples += landmark_examples(path, aspect)
    return examples


def landmark_examples(path: Path, aspect: float) -> list[Example]:
    arrays = np.load(path)
    # A skeleton that occurs twice is a stale frame: one stands under every letter.
    points, first, counts = np.unique(arrays["points"].astype(float), axis=0, return_index=True, return_counts=True)
    return [
        Example(SHAPES.get(label, label), Pose(joints * [aspect, 1, aspect][: joints.shape[1]]), f"{path.name}/")
        for joints, label, count in zip(points, arrays["label"][first].tolist(), counts, strict=True)
        if count == 1 and label != "J"  # the one set that has J raises the thumb, not the little finger
    ]


def labels_of(names: Sequence[str]) -> list[str]:
    if len(set(names)) < 2:
        raise InputError("Hands of at least two classes are needed. Give a folder that has a folder for each class.")
    return sorted(set(names))


def outline(pose: Pose) -> np.ndarray:
    """Flat joints in the hand frame, in palm lengths, with the thumb's side made the same."""
    joints = HandFrame.around(pose).joints[:, :2] / PALM
    return joints * [np.sign(joints[5, 0] - joints[17, 0]) or 1, 1]


def selected(examples: Sequence[Example]) -> list[Example]:
    """Without the few in each class whose keypoints are least like any others', which are mostly misreadings."""
    kept = []
    for label in sorted({example.label for example in examples}):
        members = [example for example in examples if example.label == label]
        flat = np.array([outline(member.pose).ravel() for member in members])
        loneliness = [np.sort(np.abs(flat - one).sum(1))[:4].sum() for one in flat]
        kept += [members[index] for index in np.argsort(loneliness)[: len(members) - int(STRAYS * len(members))]]
    return kept


def balanced(examples: Sequence[Example]) -> np.ndarray:
    """Weights under which all classes are equally likely, and no data set or person crowds out the rest."""
    keys = [((one.label, one.person.split("/")[0], None), (one.label, one.person)) for one in examples]
    counts = Counter(key for pair in keys for key in pair)
    weights = np.array([counts[in_set] ** -0.5 * counts[by_person] ** -0.25 for in_set, by_person in keys])
    classes = np.unique([one.label for one in examples], return_inverse=True)[1]
    return weights / np.bincount(classes, weights)[classes]


def halfway_poses(examples: Sequence[Example], tries: int, rng: np.random.Generator, spread: float = 0.0) -> list[Pose]:
    """Poses midway, in joint angles, between two unlike signs."""
    examples = [example for example in examples if example.pose.has_depth]
    if not examples:
        return []
    hands = [Articulation.of(example.pose) for example in examples]
    outlines, weights, poses = [outline(example.pose) for example in examples], balanced(examples), []
    for first, second in rng.choice(len(examples), (tries, 2), p=weights / weights.sum()):
        one, other = hands[first], hands[second]
        distance = np.linalg.norm(outlines[first] - outlines[second], axis=1).mean()
        if examples[first].label != examples[second].label and distance > UNLIKE:
            same_palm = replace(one, angles=other.angles, lengths=other.lengths)
            poses.append(one.towards(same_palm, 0.5 + rng.uniform(-spread, spread)).pose())
    return poses
