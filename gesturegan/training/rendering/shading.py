"""Drawing a mesh in the hand frame. Pictures are float32 (H, W, C)."""

import cv2
import numpy as np

from gesturegan.hands.articulation import unit
from gesturegan.hands.frame import frame_to_pixels
from gesturegan.hands.skeleton import transform

SUBPIXEL_BITS = 4
SHADOW_SIZE = 96
SCATTER = np.array([0.82, 1.0, 1.06], np.float32)  # light that has passed through skin is red, and so are its shadows


def rasterised(vertices: np.ndarray, faces: np.ndarray, values: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Which pixels the mesh covers, and the vertices' `values` (V, C) at each of those pixels."""
    corners = transform(vertices[:, :2], frame_to_pixels(size))[faces]
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    areas = first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
    fixed, shown = (corners * 2**SUBPIXEL_BITS).round().astype(np.int32), np.full((size, size), -1, np.int32)
    # The faces are small, so painting them from back to front stands in for a depth buffer.
    order = np.argsort(-vertices[faces, 2].mean(1))
    for face in order[areas[order] < -1e-6].tolist():
        cv2.fillConvexPoly(shown, fixed[face], (face,), shift=SUBPIXEL_BITS)
    covered = shown >= 0
    seen = shown[covered]
    x, y = (np.argwhere(covered)[:, ::-1] - corners[seen, 0]).T / areas[seen]
    b, c = x * second[seen, 1] - y * second[seen, 0], y * first[seen, 0] - x * first[seen, 1]
    shares = np.stack([1 - b - c, b, c], axis=1).clip(0).astype(np.float32)
    shares /= shares.sum(1, keepdims=True)
    return covered, (shares[:, None] @ values.astype(np.float32)[faces[seen]])[:, 0]


def sampled(picture: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A square picture's values (N, C) at frame coordinates (N, 2)."""
    x, y = transform(places, frame_to_pixels(len(picture))).clip(0, len(picture) - 1).round().astype(int).T
    return np.atleast_3d(picture)[y, x]


def unshadowed(vertices: np.ndarray, faces: np.ndarray, points: np.ndarray, light: np.ndarray) -> np.ndarray:
    """(N, 1): how much of a light in the direction `light` reaches each point, with soft edges."""
    sideways = unit(np.cross([0, 1, 0], -light))
    axes = np.stack([sideways, np.cross(-light, sideways), -light], axis=1)
    vertices, points = vertices @ axes, points @ axes
    covered, depths = rasterised(vertices, faces, vertices[:, 2:], SHADOW_SIZE)
    nearest = np.full(covered.shape, 9, np.float32)
    nearest[covered] = depths[:, 0]
    return np.clip((sampled(nearest, points[:, :2]) - points[:, 2:] + 0.1) / 0.06, 0, 1)


def smoothed(values: np.ndarray, covered: np.ndarray, sigma: float) -> np.ndarray:
    """The covered pixels' values (N, 1), blurred among themselves. `sigma` is a share of the picture."""
    picture = np.zeros((*covered.shape, 2), np.float32)
    picture[covered] = np.c_[values, np.ones_like(values)]
    side = round(sigma * len(covered) * 2.4) | 1
    total, weight = np.hsplit(cv2.blur(cv2.blur(picture, (side, side)), (side, side))[covered], 2)
    return total / weight


def illumination(
    covered: np.ndarray, points: np.ndarray, normals: np.ndarray, lit: np.ndarray, light: np.ndarray, ambient: float
) -> np.ndarray:
    """(N, 3): what multiplies the skin's colour. Skin that lies behind its neighbours gets less of the room's light."""
    depth = points[:, 2:]
    sunk = sum(np.clip((depth - smoothed(depth, covered, sigma)) / (6 * sigma), 0, 1) for sigma in (0.008, 0.025))
    direct = np.clip(normals @ light[:, None] * 0.8 + 0.2, 0, 1) * smoothed(lit, covered, 0.012)
    room = 0.75 - 0.25 * normals[:, 2:]
    return ((ambient * room + (1 - ambient) * direct) * np.exp(-0.4 * sunk)) ** SCATTER
