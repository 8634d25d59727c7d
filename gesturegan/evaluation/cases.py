"""Test cases from a data set: a photo, a pose to send it to, and the real photo of that pose."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import transform
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.model import GestureGAN
from gesturegan.training.pairing import code, gesture_pairs, is_held_out
from gesturegan.training.sources import HandPhoto, hand_photos

WHOLE_SIDE = 640


@dataclass(frozen=True)
class Case:
    source: HandPhoto
    target: HandPhoto


def cases(model: GestureGAN, data: Path, split: str, by_pair: bool, whole_frames: bool, count: int) -> Iterator[Case]:
    """A fixed draw of pairs, with each shoot as likely as any other."""
    photos = [
        framed(replace(photo, pose=model.lifted(photo.pose)), whole_frames)
        for photo in hand_photos(data, None if by_pair else split)
    ]
    shoots = np.array([f"{photo.shoot}/{photo.pose.side}" for photo in photos])
    pairs = gesture_pairs(shoots, np.array([code(photo.gesture) for photo in photos]))
    if by_pair:
        pairs = pairs[is_held_out(np.array([code(photo.name) for photo in photos])[pairs])]
    if not len(pairs):
        raise InputError(f"The {split} split of {data} has no two photos of one hand to compare.")
    _, shoot_of, sizes = np.unique(shoots[pairs[:, 0]], return_inverse=True, return_counts=True)
    weights = 1 / sizes[shoot_of]
    for source, target in np.random.default_rng(0).choice(
        pairs, min(count, len(pairs)), replace=False, p=weights / weights.sum()
    ):
        yield Case(photos[source], photos[target])


def framed(photo: HandPhoto, whole_frames: bool) -> HandPhoto:
    """The photo as it is compared: whole, for a fixed camera, or else in its hand frame, where two hands line up."""
    if whole_frames:
        scale = min(1, WHOLE_SIDE / max(photo.pixels.shape))
        pixels = cv2.resize(photo.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return replace(photo, pixels=pixels, pose=Pose(photo.pose.points * scale, photo.pose.side))
    frame = HandFrame.around(photo.pose)
    pose = Pose(transform(frame.joints, frame_to_pixels(HAND_SIZE)), "right")
    return replace(
        photo, pixels=frame.crop(photo.pixels, HAND_SIZE), pose=pose, shoot=f"{photo.shoot}/{photo.pose.side}"
    )
