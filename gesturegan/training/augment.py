"""Random backgrounds, light and geometry. Pictures are float32 (H, W, C) in 0–1."""

import cv2
import numpy as np

from gesturegan.hands.frame import WRIST_AT, frame_to_pixels
from gesturegan.hands.skeleton import inverse
from gesturegan.training.data import decode, encode


def to_float(pixels: np.ndarray) -> np.ndarray:
    return pixels.astype(np.float32) / 255


def jitter(rng: np.random.Generator, strength: float = 1) -> np.ndarray:
    """A small change of the hand frame about the wrist, as a 3×3 matrix. It also widens or narrows the hand."""
    angle, size, width = rng.normal(0, 0.05 * strength), *rng.uniform(0.9, [1.05, 1.1]) ** strength
    linear = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * size * [width, 1]
    return np.vstack([np.c_[linear, WRIST_AT - linear @ WRIST_AT + rng.normal(0, 0.015, 2)], [0, 0, 1]])


def aside(rng: np.random.Generator, zoom: float) -> np.ndarray:
    """A matrix that turns the frame any way and moves its middle to one side."""
    matrix = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), zoom), [0, 0, 1]])
    matrix[0, 2] = rng.choice([-0.65, 0.65])
    return matrix


def warp(picture: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Move a picture of the hand frame by a matrix in frame coordinates."""
    to_pixels = frame_to_pixels(len(picture))
    matrix = to_pixels @ matrix @ inverse(to_pixels)
    return cv2.warpAffine(
        picture, matrix[:2], picture.shape[:2], flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def smooth_noise(rng: np.random.Generator, size: int, cells: int, channels: int = 1) -> np.ndarray:
    coarse = rng.standard_normal((cells, cells, channels), dtype=np.float32)
    return np.atleast_3d(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC))


def background(rng: np.random.Generator, photos: list[np.ndarray], size: int) -> np.ndarray:
    """A turned and zoomed part of a background photo, or now and then a plain wall."""
    if not photos or rng.random() < 0.2:
        colour = (rng.uniform(0.1, 0.9) + rng.normal(0, 0.06, 3)).astype(np.float32)
        return np.clip(colour * (1 + 0.12 * smooth_noise(rng, size, rng.integers(2, 6))), 0, 1)
    photo = decode(photos[rng.integers(len(photos))])
    centre = rng.uniform(0.35, 0.65, 2) * len(photo)
    matrix: np.ndarray = cv2.getRotationMatrix2D(tuple(centre), rng.normal(0, 40), rng.uniform(0.45, 1.3) * size / 128)
    matrix[:, 2] += size / 2 - centre
    picture = cv2.warpAffine(photo, matrix, (size, size), borderMode=cv2.BORDER_REFLECT)
    return to_float(picture if rng.random() < 0.5 else picture[:, ::-1])


def furnished(rng: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    """Straight bars and panels over a picture, as door frames, shelves and desks cross a room."""
    size, direction = len(picture), rng.uniform(0, np.pi)
    y, x = np.indices((size, size), dtype=np.float32) - size / 2
    for _ in range(rng.integers(1, 7)):
        angle = direction + rng.integers(2) * np.pi / 2 + rng.normal(0, 0.08)
        cos, sin = float(np.cos(angle)), float(np.sin(angle))
        across, along = (axis + rng.uniform(-0.4, 0.4) * size for axis in (cos * x + sin * y, cos * y - sin * x))
        inside = np.minimum(size * np.exp(rng.uniform(-5, -1)) - np.abs(across), along + rng.uniform(0, 2) * size)
        cover = np.clip(inside / rng.uniform(1, 3) + 0.5, 0, 1).astype(np.float32)[..., None] * rng.uniform(0.3, 1)
        picture = picture + ((rng.uniform(0, 1) + rng.normal(0, 0.08, 3)).astype(np.float32) - picture) * cover
    return np.clip(picture, 0, 1)


def relight(rng: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    """Another skin tone or exposure: contrast, saturation, colour cast and uneven light."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)[..., None]
    picture = np.maximum(grey + (picture - grey) * rng.uniform(0.5, 1.3), 0) ** rng.uniform(0.7, 1.5)
    gain = np.exp(rng.normal(0, 0.06, 3) + rng.uniform(-0.7, 0.4)).astype(np.float32)
    return np.minimum(picture * gain * np.exp(0.15 * smooth_noise(rng, len(picture), 4)), 1)


def camera(rng: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    """Blur, noise and JPEG's bleeding colours."""
    if rng.random() < 0.4:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.1))
    picture = np.clip(picture + rng.uniform(0, 0.015) * rng.standard_normal(picture.shape, dtype=np.float32), 0, 1)
    if rng.random() < 0.3:
        quality = int(rng.integers(50, 95))
        return to_float(decode(encode((picture * 255).astype(np.uint8), ".jpg", cv2.IMWRITE_JPEG_QUALITY, quality)))
    return picture
