"""From photos to `TrainingData`: crops in the hand frame, seed mattes and sampling weights."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.frame import HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import thumb_side
from gesturegan.networks.sizes import GUIDE_SIZE, HAND_SIZE
from gesturegan.photos import photos_in, read_photo
from gesturegan.synthesis.guide import Capsules
from gesturegan.training.data import TrainingData, encode
from gesturegan.training.losses import download_vgg
from gesturegan.training.seed_mattes import grab_cut, matte_on_black, misfit
from gesturegan.training.sources import HandPhoto, find_manifest, from_folders, from_manifest

BACKGROUND_SIZE = 384
OVEREXPOSED = 205  # a hand this bright all over has no shading left to learn from


def prepare(folder: Path, backgrounds: Path | None = None) -> TrainingData:
    manifest = find_manifest(folder)
    if manifest and not backgrounds and (beside := manifest.parent.parent / "backgrounds" / "train").is_dir():
        backgrounds = beside
    vgg = download_vgg()
    photos = from_manifest(manifest) if manifest else from_folders(folder)
    return from_photos(photos, map(read_photo, photos_in(backgrounds)) if backgrounds else [], vgg)


def from_photos(
    photos: Iterable[HandPhoto], backgrounds: Iterable[np.ndarray], vgg: dict[str, np.ndarray]
) -> TrainingData:
    rows = [row for photo in photos if (row := crop_and_matte(photo))]
    if not rows:
        raise InputError("No whole hand was found in the training photos.")
    crops, mattes, joints, resolutions, misfits, people, shoots = zip(*rows, strict=True)
    squares = (cv2.resize(pixels, (BACKGROUND_SIZE,) * 2, interpolation=cv2.INTER_AREA) for pixels in backgrounds)
    return TrainingData(
        crops=list(crops),
        mattes=list(mattes),
        joints=np.array(joints, np.float32),
        shoots=np.unique(shoots, return_inverse=True)[1],
        weights=balance(people, shoots, np.array(joints), np.array(resolutions)),
        resolutions=np.array(resolutions, np.float32),
        misfits=np.array(misfits, np.float32),
        backgrounds=[encode(square, ".jpg") for square in squares],
        vgg=vgg,
    )


def crop_and_matte(photo: HandPhoto) -> tuple | None:
    """One photo's entries, or None if its hand is cut off or overexposed."""
    if photo.on_black:  # cropped tight, so the edge that a crop repeats must be black, not a fingertip
        padded = np.pad(photo.pixels, ((4, 4), (4, 4), (0, 0)))
        photo = replace(photo, pixels=padded, pose=Pose(photo.pose.points + [4, 4, 0], photo.pose.side))
    fingers, slack = photo.pose.points[1:, :2], 0.05 * photo.pose.palm_length
    if (fingers < -slack).any() or (fingers > np.array(photo.pixels.shape[1::-1]) + slack).any():
        return None
    frame = HandFrame.around(photo.pose)
    crop, capsules = frame.crop(photo.pixels, HAND_SIZE), Capsules(frame.joints)
    matte = matte_on_black(crop) if photo.on_black else grab_cut(crop, capsules)
    if (
        not matte.any()
        or np.percentile(cv2.resize(crop, (GUIDE_SIZE,) * 2)[matte > matte.max() / 2].mean(1), 20) > OVEREXPOSED
    ):
        return None
    return (
        encode(crop, ".jpg"),
        encode(matte // 51 * 51, ".png", cv2.IMWRITE_PNG_COMPRESSION, 6),
        frame.joints,
        frame.span,
        0.0 if photo.on_black else misfit(matte / 255, capsules) + 1e-6,
        photo.person,
        f"{photo.shoot}/{photo.pose.side}",
    )


def balance(
    people: tuple[str, ...], shoots: tuple[str, ...], joints: np.ndarray, resolutions: np.ndarray
) -> np.ndarray:
    """Favour little-photographed people, sharp photos, backs and sides of hands, and photos that have a partner."""
    photos_of, photos_at = Counter(people), Counter(shoots)
    weights = np.array([photos_of[person] ** -0.25 for person in people])
    weights *= np.minimum(resolutions / HAND_SIZE, 1) ** 1.3
    weights *= [1.0 if thumb_side(points) > 0.25 else 1.3 for points in joints]
    weights *= [1.0 if photos_at[shoot] > 1 else 0.5 for shoot in shoots]
    return weights
