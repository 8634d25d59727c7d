"""From photos to `TrainingData`: crops in the hand frame, seed mattes and sampling weights."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.frame import HandFrame
from gesturegan.hands.skeleton import JOINTS, thumb_side, transform
from gesturegan.networks.checkpoint import SHIPPED, load_networks
from gesturegan.networks.sizes import GUIDE_SIZE, HAND_SIZE
from gesturegan.photos import photos_in, read_photo
from gesturegan.synthesis.depth import whole
from gesturegan.synthesis.guide import Capsules
from gesturegan.synthesis.repaint import Framed
from gesturegan.synthesis.texture import resized
from gesturegan.training.data import TrainingData, encode
from gesturegan.training.losses import download_vgg
from gesturegan.training.pairing import code
from gesturegan.training.seed_mattes import grab_cut, matte_on_black, misfit
from gesturegan.training.settings import Settings
from gesturegan.training.sources import HandPhoto, find_manifest, hand_photos

BACKGROUND_SIZE = 384
OVEREXPOSED = 205  # a hand this bright all over has no shading left to learn from

shipped = cache(lambda: load_networks(SHIPPED))


def prepare(settings: Settings) -> TrainingData:
    photos, folder, manifest = (
        hand_photos(settings.data, settings.split),
        settings.backgrounds,
        find_manifest(settings.data),
    )
    if manifest and not folder:
        folder = manifest.parent.parent / "backgrounds" / "train"
    return from_photos(
        photos, map(read_photo, photos_in(folder)) if folder else [], download_vgg(), settings.whole_frames
    )


def from_photos(
    photos: Iterable[HandPhoto],
    backgrounds: Iterable[np.ndarray],
    vgg: dict[str, np.ndarray],
    whole_frames: bool = False,
) -> TrainingData:
    rows = []
    for photo in photos:
        if not photo.pose.has_depth:  # OpenPose gives none
            photo = replace(photo, pose=whole(shipped().lifter, photo.pose))
        if pictures := whole_frame(photo) if whole_frames else crop_and_matte(photo):
            confidences = np.ones(JOINTS) if photo.confidences is None else photo.confidences
            labels = photo.person, f"{photo.shoot}/{photo.pose.side}", code(photo.gesture), code(photo.name)
            rows.append((*pictures, confidences, *labels))
    if not rows:
        raise InputError("No whole hand was found in the training photos.")
    crops, mattes, joints, resolutions, misfits, sureness, people, shoots, gestures, names = zip(*rows, strict=True)
    return TrainingData(
        crops=list(crops),
        mattes=list(mattes),
        joints=np.array(joints, np.float32),
        confidences=np.array(sureness, np.float16),
        shoots=np.unique(shoots, return_inverse=True)[1],
        gestures=np.array(gestures, np.int64),
        names=np.array(names, np.int64),
        weights=balance(people, shoots, np.array(joints), np.array(resolutions)),
        resolutions=np.array(resolutions, np.float32),
        misfits=np.array(misfits, np.float32),
        backgrounds=[encode(resized(pixels, BACKGROUND_SIZE), ".jpg") for pixels in backgrounds],
        vgg=vgg,
    )


def whole_frame(photo: HandPhoto) -> tuple:
    framed = Framed.of(photo.pixels, photo.pose, hand_crops=False)
    return (
        encode(framed.picture, ".jpg"),
        np.zeros(0, np.uint8),
        transform(photo.pose.points, framed.matrix),
        HAND_SIZE,
        0,
    )


def crop_and_matte(photo: HandPhoto) -> tuple | None:
    """One photo's crop, matte, joints, resolution and misfit, or None if its hand is cut off or overexposed."""
    fingers, slack = photo.pose.points[1:, :2], 0.05 * photo.pose.palm_length
    if (fingers < -slack).any() or (fingers > np.array(photo.pixels.shape[1::-1]) + slack).any():
        return None
    frame = HandFrame.around(photo.pose)
    crop, capsules = frame.crop(photo.pixels, HAND_SIZE), Capsules(frame.joints)
    matte = matte_on_black(crop) if photo.on_black else grab_cut(crop, capsules)
    skin = resized(crop, GUIDE_SIZE)[matte > 127].mean(1)
    if not len(skin) or np.percentile(skin, 20) > OVEREXPOSED:
        return None
    unexplained = 0.0 if photo.on_black else misfit(matte / 255, capsules) + 1e-6
    coarse = encode(matte // 51 * 51, ".png", cv2.IMWRITE_PNG_COMPRESSION, 6)
    return encode(crop, ".jpg"), coarse, frame.joints, frame.span, unexplained


def balance(
    people: tuple[str, ...], shoots: tuple[str, ...], joints: np.ndarray, resolutions: np.ndarray
) -> np.ndarray:
    """Favour little-photographed people, sharp photos, backs and sides of hands, and photos that have a partner."""
    photos_of, photos_at = Counter(people), Counter(shoots)
    weights = np.array([photos_of[person] ** -0.25 for person in people])
    weights *= np.minimum(resolutions / HAND_SIZE, 1) ** 1.3
    weights *= [1.0 if thumb_side(points) > 0.25 else 2.0 for points in joints]
    weights *= [1.0 if photos_at[shoot] > 1 else 0.5 for shoot in shoots]
    return weights
