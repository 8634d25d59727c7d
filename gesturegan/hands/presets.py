"""Named hand shapes, and fitting any shape to a particular hand."""

import json
import string
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.articulation import FLEX, Articulation, rotation
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import BONES, WRIST, palm_direction, thumb_side
from gesturegan.hands.wrist import placed, within_reach

# Each finger, thumb first, is taken from the ASL sign named in its place. The palm is the first sign's.
EVERYDAY = {
    "open": "55555",
    "fist": "1AAAA",
    "point": "11111",
    "peace": "VVVVV",
    "thumbs-up": "LAAAA",
    "ok": "OOOOO",
    "horns": "1LIII",
    "call-me": "YYYYY",
    "pinch": "QQQQQ",
    "crossed": "RRRRR",
    "love": "LLYYY",
    "stop": "ABBBB",
    "finger-gun": "LHHHH",
    "claw": "55555",
}
# Fingers that no sign has, by their number from the thumb: each bone's flex in degrees.
FLEXES = {
    "ok": {2: (20, 22, 12), 3: (0, 14, 8), 4: (-20, 8, 4)},
    "pinch": {1: (46, 28, 12)},
    "claw": {0: (5, 22, 45), 1: (-6, 72, 52), 2: (-8, 76, 52), 3: (-6, 76, 52), 4: (0, 66, 52)},
}
PRESETS = (*EVERYDAY, *string.ascii_uppercase, *string.digits)
# Degrees from upright towards the little finger, for the shapes whose direction is part of their meaning.
HEADINGS = {"thumbs-up": 55, "call-me": 25, "finger-gun": 55, "G": 75, "H": 75, "J": 40, "P": 80, "Q": 110, "Z": 20}
SIDE_ON = 0.42  # a shape whose `thumb_side` is under this is only readable from its own angle
EDGE_ON = 0.25  # and on a hand whose own is under this, no shape is
PALM_SIDE_ONLY = set("AES")  # seen from the back, these are one fist
OWN_VIEW_ONLY = set("MNTX")  # a tilt hides what tells these apart
MAX_LETTERS = 24


@cache
def sign(name: str) -> Articulation:
    """The typical shape of an ASL sign, as an upright right hand with a palm length of 1."""
    return Articulation.of(Pose(json.loads(Path(__file__).with_name("signs.json").read_bytes())[name], "right"))


@cache
def shape(name: str) -> Articulation:
    donors = [sign(letter) for letter in EVERYDAY.get(name, name * 5)]
    angles = np.stack([donor.angles[finger] for finger, donor in enumerate(donors)])
    lengths = np.stack([donor.lengths[finger] for finger, donor in enumerate(donors)])
    for finger, degrees in FLEXES.get(name, {}).items():
        angles[finger, :, FLEX] = np.radians(degrees)
    return replace(donors[0], angles=angles, lengths=lengths)


def preset_named(name: str) -> str | None:
    wanted = name.strip().lower().replace(" ", "-").replace("_", "-")
    return next((preset for preset in PRESETS if preset.lower() == wanted), None)


def preset(name: str, hand: Pose) -> Pose:
    """The named shape, made by `hand`, which needs a depth and a side as a scene's hands have."""
    known = preset_named(name)
    if not known:
        raise InputError(f"There is no preset of that name. Choose A to Z, 0 to 9, or one of {', '.join(EVERYDAY)}.")
    if known in OWN_VIEW_ONLY:
        return as_modelled(shape(known).pose(), hand)
    pose = fit(shape(known).pose(), turned_round(hand) if known in PALM_SIDE_ONLY and not hand.shows_palm else hand)
    if known not in HEADINGS:
        return pose
    own_view = abs(thumb_side(pose.points)) > SIDE_ON
    towards_little_finger = -1 if (thumb_side(pose.points) > 0 if own_view else hand.side != "left") else 1
    heading = -1j * np.exp(1j * towards_little_finger * np.radians(HEADINGS[known]))
    return within_reach(placed(pose, turn=float(np.angle(heading / palm_direction(pose.points)))), hand)


def turned_round(hand: Pose) -> Pose:
    own = Articulation.of(hand)
    up = palm_direction(hand.points)
    return replace(own, axes=rotation([up.real, up.imag, 0], np.pi) @ own.axes).pose()


def spell(word: str, hand: Pose) -> list[Pose]:
    """A pose for each letter and digit. The hand opens for a space, and loosens between doubled letters."""
    word = " ".join(word.split()).upper()
    if not word or not set(word) <= set(PRESETS) | {" "}:
        raise InputError("Type a word of the letters A to Z and the digits 0 to 9.")
    if len(word) > MAX_LETTERS:
        raise InputError(f"Fingerspelling takes at most {MAX_LETTERS} characters.")
    poses = []
    for before, letter in zip(" " + word, word, strict=False):
        pose = preset(letter.strip() or "open", hand)
        if letter == before:
            poses.append(Articulation.of(pose).towards(Articulation.of(preset("open", hand)), 0.5).pose())
        poses.append(pose)
    return poses


def fit(model: Pose, hand: Pose) -> Pose:
    """The shape of `model`, with the bone lengths, side, facing and place of `hand`."""
    wanted, own = Articulation.of(model), Articulation.of(hand)
    if abs(thumb_side(model.points)) > SIDE_ON and abs(thumb_side(hand.points)) > EDGE_ON:
        return replace(own, angles=wanted.angles, lengths=wanted.lengths / build(wanted) * build(own)).pose()
    # The detector's palm is a different shape from the side, so the model's whole skeleton is used.
    return as_modelled(model, hand)


def as_modelled(model: Pose, hand: Pose) -> Pose:
    """The skeleton and view of `model`, with the size, side, place and direction of `hand`."""
    offsets = placed(model, turn=float(np.angle(-1j / palm_direction(model.points)))).points - model.points[WRIST]
    if model.side != hand.side:
        offsets[:, 0] *= -1
    upright = Pose(hand.points[WRIST] + offsets * total_length(hand) / total_length(model), hand.side)
    return placed(upright, turn=float(np.angle(palm_direction(hand.points) / -1j)))


def build(hand: Articulation) -> np.ndarray:
    """(5, 1): each finger's length against a typical one's. Only a straight finger can be measured well."""
    ratios = np.clip(hand.lengths.sum(1) / sign("5").lengths.sum(1), 0.8, 1.3)
    trust = np.clip(1.3 - np.abs(hand.angles[..., FLEX]).sum(1), 0, 1)
    overall = (trust @ ratios + 0.5) / (trust.sum() + 0.5)
    return (overall + trust * (ratios - overall))[:, None]


def total_length(pose: Pose) -> float:
    return float(sum(np.linalg.norm(pose.points[end] - pose.points[start]) for start, end in BONES))


def skeleton_to_place(size: tuple[int, int]) -> Pose:
    """An open right hand in the middle of a photo, for the user to move onto one that was not found."""
    palm = min(size) / 4
    return placed(sign("5").pose(), shift=complex(size[0] / 2, size[1] / 2 + palm), scale=palm)
