"""Finding hands. This is the only module that knows of MediaPipe."""

import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import product
from threading import Lock
from typing import Any

import cv2
import numpy as np

from gesturegan.hands.pose import Pose, Side
from gesturegan.hands.skeleton import palm_direction, transform

MAX_HANDS = 4
VIEW_SIZE = 320  # the models see 192 and 224 px
WORKING_SIDE = 1600
SAME_HAND = 0.5  # mean joint distance, in palm lengths


class Landmarker:
    """A MediaPipe graph, built on first use. It takes one picture at a time."""

    lock = Lock()

    def __init__(self, max_hands: int, is_video: bool = False) -> None:
        self.max_hands, self.is_video = max_hands, is_video
        self.graph: Any = None
        self.has_seen_a_hand = False

    def process(self, view: np.ndarray) -> Any:
        # Up to its first hand, MediaPipe's C++ prints notes that no setting turns off.
        with self.lock, nullcontext() if self.has_seen_a_hand else muted_stderr():
            if not self.graph:
                from mediapipe.python.solutions.hands import Hands

                self.graph = Hands(not self.is_video, max_num_hands=self.max_hands, min_detection_confidence=0.45)
                # A graph that is not closed keeps its threads and 80 MB for good.
                weakref.finalize(self, self.graph.close).atexit = False
            result = self.graph.process(view)
            self.has_seen_a_hand |= bool(result.multi_hand_landmarks)
        return result


@contextmanager
def muted_stderr() -> Iterator[None]:
    stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(nowhere)


landmarker = cache(Landmarker)


class HandFollower:
    """Finds one hand in the frames of one video. It looks where the hand last was, which halves the work."""

    def __init__(self) -> None:
        self.landmarker = Landmarker(1, is_video=True)

    def find(self, frame: np.ndarray) -> Pose | None:
        hands = hands_in(self.landmarker.process(frame), (frame.shape[1], frame.shape[0]), np.eye(3))
        return hands[0] if hands else None


def find_hands(photo: np.ndarray, *, thorough: bool = True) -> list[Pose]:
    """The hands in an RGB photo, largest first. Without `thorough` it takes one look, as live video needs."""
    step = -(-max(photo.shape[:2]) // WORKING_SIDE)
    step = min(step, *photo.shape[:2])
    height, width = photo.shape[0] // step, photo.shape[1] // step
    small = cv2.resize(photo[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA)
    small = cv2.convertScaleAbs(small, alpha=np.clip(220 / (np.percentile(small[::8, ::8], 99) + 1), 1, 6))
    hands: list[Pose] = []
    for views in searches(width, height):
        for found in (hand for view in views for hand in look(small, *view)):
            hand = second_look(small, found) if thorough else found
            if hand and all(separation(hand, other) > SAME_HAND for other in hands):
                hands.append(hand)
        if hands or not thorough:
            break
    enlarge = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2]])
    hands.sort(key=lambda hand: -hand.palm_length)
    return [Pose(transform(hand.points, enlarge), hand.side) for hand in hands[:MAX_HANDS]]


def searches(width: int, height: int) -> Iterator[list[tuple[np.ndarray, float]]]:
    """Rounds of square views, as centre and side: the photo, then with a border, then ever smaller tiles."""
    extent, longest = np.array([width, height]), max(width, height)
    yield [(extent / 2, longest)]
    yield [(extent / 2, 1.7 * longest)]
    for side in (longest / 2, longest / 4):
        across, down = (np.linspace(0, length, int(np.ceil(length / side * 1.5)) + 2)[1:-1] for length in extent)
        yield [(np.array(centre), side) for centre in product(across, down)]


def look(
    photo: np.ndarray, centre: np.ndarray, side: float, degrees: float = 0, max_hands: int = MAX_HANDS
) -> list[Pose]:
    """The hands in one square view of the photo."""
    size = 2 * VIEW_SIZE if max_hands > 1 else VIEW_SIZE
    samples = size * (2 if side > 1.5 * size else 1)
    matrix: np.ndarray = cv2.getRotationMatrix2D(tuple(centre), degrees, samples / side)
    matrix[:, 2] += (samples - 1) / 2 - centre
    border = np.median(photo[0, ::16], axis=0).tolist()
    view = cv2.resize(
        cv2.warpAffine(photo, matrix, (samples, samples), borderValue=border),
        (size, size),
        interpolation=cv2.INTER_AREA,
    )
    return hands_in(landmarker(max_hands).process(view), (samples, samples), cv2.invertAffineTransform(matrix))


def hands_in(result: Any, size: tuple[int, int], to_photo: np.ndarray) -> list[Pose]:
    hands = []
    for landmarks, handedness in zip(result.multi_hand_landmarks or [], result.multi_handedness or [], strict=True):
        points = np.array([(point.x, point.y, point.z) for point in landmarks.landmark]) * [*size, size[0]]
        points[:, :2] -= 0.5
        points[:, 2] -= points[0, 2]
        # It assumes a mirrored picture.
        seen: Side = "right" if handedness.classification[0].label == "Left" else "left"
        hands.append(Pose(transform(points, to_photo), seen))
    return hands


def second_look(photo: np.ndarray, hand: Pose) -> Pose | None:
    """One reading in seven is wrong, so read again from close by and keep what the readings agree on."""
    upright = float(np.degrees(np.angle(palm_direction(hand.points)))) + 90
    views = ((3.4, upright), (4.6, upright), (4.0, upright + 20), (4.0, upright - 20))
    again = [
        seen
        for palms, degrees in views
        for seen in look(photo, hand.points[9, :2], palms * hand.palm_length, degrees, 1)
    ]
    readings = [hand, *(seen for seen in again if separation(hand, seen) < 2 * SAME_HAND)]
    if len(readings) == 1:
        return None
    typical = min(
        readings, key=lambda one: sum(separation(one, other) + 0.1 * (one.side != other.side) for other in readings)
    )
    agreeing = [reading.points for reading in readings if separation(typical, reading) < 0.1]
    return Pose(np.mean(agreeing, axis=0), typical.side)


def separation(one: Pose, other: Pose) -> float:
    return float(np.linalg.norm(one.points[:, :2] - other.points[:, :2], axis=1).mean() / one.palm_length)
