"""Texture for what the networks leave smooth, borrowed from elsewhere in the same photo.

Pictures here are (H, W, C) arrays of the hand frame.
"""

import cv2
import numpy as np

from gesturegan.networks.sizes import GUIDE_SIZE

COARSEST = 1.5  # guide pixels: the plate network answers for anything larger
WINDOW = 17
REACH = 60
SHIFTS = np.array(
    [
        (round(radius * np.cos(angle)), round(radius * np.sin(angle)))
        for ring, radius in enumerate((10, 16, 24, 33, 45, REACH))
        for angle in (np.arange(16) + ring / 2) * np.pi / 8
    ]
)
GRAIN_PATCH = 12  # pixels of the 256 px frame
GRAIN_TILE = 384


def resized(picture: np.ndarray, size: int) -> np.ndarray:
    return cv2.resize(
        picture, (size, size), interpolation=cv2.INTER_AREA if size < max(picture.shape[:2]) else cv2.INTER_LINEAR
    )


def best_shifts(coarse: np.ndarray, roughness: np.ndarray, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, the step to the usable place that looks most alike, and whether that place is usable."""
    looks = np.dstack([coarse, 3 * roughness])
    around = cv2.copyMakeBorder(looks, *[REACH] * 4, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    penalty = np.pad(np.float32(300) * ~usable, REACH, constant_values=300)
    costs = []
    for right, down in SHIFTS:
        window = np.s_[REACH + down : REACH + down + GUIDE_SIZE, REACH + right : REACH + right + GUIDE_SIZE]
        unlike = cv2.transform(cv2.absdiff(looks, around[window]), np.ones((1, 4))) + penalty[window]
        # Judged over a window, neighbours choose the same step, and so a pattern arrives whole.
        costs.append(cv2.blur(unlike, (WINDOW, WINDOW)) + penalty[window])
    shifts = SHIFTS[np.argmin(costs, axis=0)]
    y, x = np.indices(usable.shape) + REACH
    return shifts, penalty[y + shifts[..., 1], x + shifts[..., 0]] == 0


def textured_plate(crop: np.ndarray, plate: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """The plate at the size of `crop`, as bytes. `plate` and the mask `usable` are at the guide's size."""
    size, known = len(crop), usable.astype(np.float32)
    coarse = cv2.GaussianBlur(plate.astype(np.float32), (0, 0), COARSEST)
    roughness = np.abs(plate - coarse).mean(2)
    # A geometric mean, so that one sharp edge nearby does not make a plain wall seem rough.
    nearby = np.exp(
        cv2.GaussianBlur(np.log(roughness + 0.5) * known, (0, 0), 7) / (cv2.GaussianBlur(known, (0, 0), 7) + 1e-6)
    )
    shifts, found = best_shifts(
        coarse, np.where(usable, cv2.blur(roughness, (5, 5)), nearby), cv2.erode(known, np.ones((3, 3))) > 0
    )
    places = cv2.resize((shifts * size / GUIDE_SIZE).astype(np.int16), (size, size), interpolation=cv2.INTER_NEAREST)
    places[..., 0] += np.arange(size, dtype=np.int16)
    places[..., 1] += np.arange(size, dtype=np.int16)[:, None]
    fine = cv2.subtract(crop, resized(coarse.round().astype(np.uint8), size), dtype=cv2.CV_16S)
    borrowed = cv2.remap(fine, places, None, cv2.INTER_NEAREST)  # type: ignore[call-overload]
    borrowed[cv2.resize(found.astype(np.uint8), (size, size), interpolation=cv2.INTER_NEAREST) == 0] = 0
    return cv2.addWeighted(resized(plate, size), 1, borrowed, 0.8, 0, dtype=cv2.CV_8U)


def skin_grain(photo: np.ndarray, centres: np.ndarray, frame_pixel: float) -> np.ndarray:
    """A seamless tile of noise like the skin's pores and the camera's grain, as shares of the brightness.

    It has the spectrum of a quiet patch among those around `centres`, which leaves out creases and glare.
    """
    side, patches = max(4, round(GRAIN_PATCH * frame_pixel)), []
    for x, y in centres:
        patch = cv2.getRectSubPix(photo, (side, side), (x, y)).mean(2, dtype=np.float32) + 8
        patches.append(patch / cv2.GaussianBlur(patch, (0, 0), max(0.5, frame_pixel / 2)) - 1)
    quiet = sorted(patches, key=lambda patch: patch.std())[len(patches) // 3]
    rings = (frequencies(side) * side).round().astype(int).ravel()
    spectrum = np.bincount(rings, np.abs(np.fft.rfft2(quiet)).ravel()) / np.maximum(np.bincount(rings), 1)
    noise = np.fft.rfft2(np.random.default_rng(0).standard_normal((GRAIN_TILE, GRAIN_TILE)))
    tile = np.fft.irfft2(noise * np.interp(frequencies(GRAIN_TILE) * side, np.arange(len(spectrum)), spectrum))
    return (tile * 0.8 * quiet.std() / (tile.std() + 1e-9)).astype(np.float32)


def frequencies(side: int) -> np.ndarray:
    return np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
