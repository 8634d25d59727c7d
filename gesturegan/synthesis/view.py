"""Which part of a photo is rendered, and how large."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesturegan.errors import InputError


@dataclass(frozen=True)
class View:
    box: tuple[int, int, int, int]  # left, top, right, bottom, in photo pixels
    size: tuple[int, int]

    @classmethod
    def of(cls, photo_size: tuple[int, int], region: Sequence[float] | None, max_side: int | None) -> "View":
        corners = np.array((0, 0, *photo_size) if region is None else region, dtype=float)
        if corners.shape != (4,) or not np.isfinite(corners).all():
            raise InputError("A region is four numbers: left, top, right and bottom.")
        left, top, right, bottom = np.clip(corners.round(), 0, photo_size * 2).astype(int).tolist()
        if right <= left or bottom <= top:
            raise InputError("The region holds no part of the photo.")
        if max_side is not None and not max_side >= 1:
            raise InputError("max_side must be at least 1.")
        width, height = right - left, bottom - top
        scale = min(1, max_side / max(width, height)) if max_side else 1
        return cls((left, top, right, bottom), (max(1, round(width * scale)), max(1, round(height * scale))))

    @property
    def to_photo(self) -> np.ndarray:
        """The 3×3 matrix from the view's pixels to the photo's."""
        left, top, right, bottom = self.box
        across, down = (right - left) / self.size[0], (bottom - top) / self.size[1]
        return np.array([[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2], [0, 0, 1]])

    @property
    def step(self) -> float:
        """Photo pixels to one of the view's."""
        return float(self.to_photo[0, 0])


class Pyramid:
    """A photo at full size, half size and so on, so that a small view never reads all of a large photo."""

    def __init__(self, photo: np.ndarray) -> None:
        self.levels = [photo]
        while min(photo.shape[:2]) >= 64:
            height, width = photo.shape[0] // 2, photo.shape[1] // 2
            photo = cv2.resize(photo[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            self.levels.append(photo)
        self.latest: tuple[View, np.ndarray] | None = None

    def show(self, view: View) -> np.ndarray:
        """The view's pixels, not to be written to. A drag asks for the same view again and again."""
        latest = self.latest
        if latest and latest[0] == view:
            return latest[1]
        left, top, right, bottom = view.box
        pixels = self.levels[0][top:bottom, left:right]
        if pixels.shape[1::-1] != view.size:
            pixels = cv2.resize(pixels, view.size, interpolation=cv2.INTER_AREA)
            self.latest = view, pixels
        return pixels

    def fetch(self, places: np.ndarray, step: float) -> np.ndarray:
        """The photo's colour (H, W, 3) at `places` (2, H, W), as sharp as suits a view with that step."""
        level = int(np.clip(np.log2(step) + 0.3, 0, len(self.levels) - 1))
        # `remap` takes no picture over 32,767 px long, so it is given only the part that it needs.
        pixels = self.levels[level]
        scale = 0.5**level
        left, top = np.clip(places.min((1, 2)) * scale - 3, 0, np.array(pixels.shape[1::-1]) - 1).astype(int)
        part = pixels[top : top + 32_000, left : left + 32_000]
        x, y = places * np.float32(scale)
        x += (scale - 1) / 2 - left
        y += (scale - 1) / 2 - top
        return cv2.remap(part, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
