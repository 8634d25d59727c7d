"""Reading the JSON that other tools write for a hand, and writing OpenPose's."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.articulation import CHAINS
from gesturegan.hands.pose import Pose, Side
from gesturegan.hands.presets import sign
from gesturegan.hands.skeleton import JOINTS, WRIST

MAX_JSON_BYTES = 2 * 2**20
MIN_KNOWN_JOINTS = 15
NORMALISED = 2.0  # no hand fits in two pixels, so coordinates this small are shares of the picture
SIDES: tuple[Side, ...] = ("right", "left")
Size = tuple[float, float]


def read_poses(data: bytes | str, size: Size) -> list[Pose]:
    """Every hand in a pose file, in the pixels of a photo of that size (width, height)."""
    if len(data) > MAX_JSON_BYTES:
        raise InputError(f"The pose file is larger than {MAX_JSON_BYTES // 2**20} MB.")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"The pose file is not valid JSON{where}.") from error
    try:
        poses = [pose for pose in hands_in(document, size) if pose]
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(
            "The pose file is not OpenPose, ControlNet, MediaPipe, COCO-WholeBody or a list of points."
        ) from error
    if not poses:
        raise InputError("The pose file holds no hand.")
    return poses


def surest_hand(data: bytes, size: Size) -> tuple[Pose, np.ndarray]:
    """The hand in OpenPose's own output that it was most sure of, and each joint's confidence."""
    try:
        hands = [
            (np.reshape(person[key], (JOINTS, 3)).astype(float), side)
            for person in json.loads(data)["people"]
            for side in SIDES
            if person.get(key := f"hand_{side}_keypoints_2d")
        ]
        rows, side = max(hands, key=lambda hand: hand[0][:, 2].sum())
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError("Its OpenPose file is damaged or holds no hand.") from error
    if not (pose := to_pose(rows, size, side=side)):
        raise InputError("Its OpenPose file holds no hand.")
    return pose, rows[:, 2]


def hands_in(document: Any, size: Size) -> Iterator[Pose | None]:
    if isinstance(document, dict):
        if "people" in document:
            yield from from_openpose(document, size)
        elif "annotations" in document:
            yield from from_coco(document, size)
        else:
            key = next(
                (key for key in ("hand_landmarks", "multi_hand_landmarks", "landmarks", "landmark") if key in document),
                "points",
            )
            yield from hands_in(document[key], size)
    elif not isinstance(document, list):
        raise TypeError
    elif document and isinstance(document[0], dict) and "x" in document[0]:
        # MediaPipe's depth is left out, so that a pose gives one picture whichever tool wrote it.
        yield to_pose([[point["x"], point["y"]] for point in document], size)
    elif document and isinstance(document[0], int | float):
        yield to_pose(np.reshape(document, (-1, 2 if len(document) == 2 * JOINTS else 3)), size)
    elif document and isinstance(document[0], list) and not isinstance(document[0][0], list | dict):
        yield to_pose(document, size)
    else:  # several hands or frames
        for part in document:
            yield from hands_in(part, size)


def from_openpose(document: dict, size: Size) -> Iterator[Pose | None]:
    canvas = (document["canvas_width"], document["canvas_height"]) if "canvas_width" in document else None
    for person in document["people"]:
        for side in SIDES:
            if values := person.get(f"hand_{side}_keypoints_2d"):
                yield to_pose(np.reshape(values, (-1, 3)), size, canvas, side, person.get(f"hand_{side}_depth"))


def from_coco(document: dict, size: Size) -> Iterator[Pose | None]:
    canvases = {image["id"]: (image["width"], image["height"]) for image in document.get("images", [])}
    for person in document["annotations"]:
        for side in SIDES:
            if person.get(f"{side}hand_valid", True) and (values := person.get(f"{side}hand_kpts")):
                yield to_pose(np.reshape(values, (-1, 3)), size, canvases.get(person.get("image_id")), side)


def to_pose(
    rows: Any, size: Size, canvas: Size | None = None, side: Side | None = None, depth: Any = None
) -> Pose | None:
    """Rows are x and y, perhaps followed by a confidence or a depth. None for a hand that is marked absent."""
    rows = np.array(rows, dtype=float)
    points, third = rows[:, :2], rows[:, 2:]
    has_confidence = third.size and (side or (third.any() and third.min() >= 0 and third.max() <= 1))
    known = third[:, 0] > 0 if has_confidence else np.ones(len(rows), bool)
    if has_confidence:
        known &= ~(points == 0).all(1) & ~(points == -1).all(1)  # how editors mark a missing joint
    if not known.any():
        return None
    points = Pose(points if known.all() or len(rows) != JOINTS else filled_in(points, known)).points
    depth = np.array(depth, dtype=float)[:, None] if depth else np.zeros((JOINTS, 0)) if has_confidence else third
    canvas = canvas or size
    if np.abs(points).max() <= NORMALISED:
        points, depth = points * canvas, depth * canvas[0]
    # A canvas of another shape is fitted inside the photo, so that the hand is not stretched.
    scale = min(size[0] / canvas[0], size[1] / canvas[1])
    return Pose(np.hstack([(points - np.divide(canvas, 2)) * scale + np.divide(size, 2), depth * scale]), side)


def filled_in(points: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Put missing joints where their neighbours, or else a typical hand, suggest."""
    if known.sum() < MIN_KNOWN_JOINTS:
        raise InputError(f"The pose file gives only {known.sum()} of a hand's {JOINTS} joints.")
    if not np.isfinite(points[known]).all():
        return points  # `Pose` names the fault
    typical = np.c_[sign("5").pose().points[:, :2], np.ones(JOINTS)]
    weights = (known * np.where(np.isin(np.arange(JOINTS), [WRIST, *CHAINS[:, 0]]), 1, 0.05))[:, None]
    guess = typical @ np.linalg.lstsq(typical * weights, np.nan_to_num(points) * weights, rcond=None)[0]
    points = np.where(known[:, None], points, guess)
    for chain in CHAINS:
        anchors = [0, *(place for place in (1, 2, 3) if known[chain[place]])]
        for place in set(range(1, 4)) - set(anchors):
            if place < anchors[-1]:
                points[chain[place]] = [np.interp(place, anchors, axis) for axis in points[chain[anchors]].T]
            elif place > 1:
                points[chain[place]] = points[chain[place - 1]] + 0.8 * (
                    points[chain[place - 1]] - points[chain[place - 2]]
                )
    return points


def to_openpose(poses: Sequence[Pose], size: tuple[int, int]) -> str:
    """OpenPose JSON with the canvas size that ControlNet editors want. Depth goes in a key of our own."""
    people = []
    for pose in poses:
        side = pose.side or "right"
        person: dict[str, Any] = {"pose_keypoints_2d": [0] * 54, "face_keypoints_2d": None}
        person |= {f"hand_{either}_keypoints_2d": None for either in SIDES}
        person[f"hand_{side}_keypoints_2d"] = np.c_[pose.points[:, :2], np.ones(JOINTS)].ravel().tolist()
        if pose.has_depth:
            person[f"hand_{side}_depth"] = pose.points[:, 2].tolist()
        people.append(person)
    return json.dumps({"version": 1.3, "canvas_width": size[0], "canvas_height": size[1], "people": people})
