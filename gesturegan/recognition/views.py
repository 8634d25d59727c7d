"""Pictures of what was read."""

from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import BONES
from gesturegan.recognition.watcher import Reading

ViewName = Literal["skeleton", "contour", "edges", "mask", "difference", "background", "drawing"]
WHITE, ORANGE, BLUE, GREEN = (255, 255, 255), (249, 115, 22), (56, 189, 248), (0, 177, 64)


class Views:
    """Draws one video's frames. It keeps what was drawn in the air."""

    def __init__(self, background: np.ndarray | None = None) -> None:
        self.background, self.ink = background, np.zeros((0, 0), np.uint8)

    def draw(self, view: ViewName, frame: np.ndarray, reading: Reading) -> np.ndarray:
        size, track = (frame.shape[1], frame.shape[0]), reading.track
        mask = cv2.resize(track.mask, size) if track else np.zeros(frame.shape[:2], np.uint8)
        match view:
            case "mask":
                return cv2.cvtColor(np.uint8(255) * (mask > 127), cv2.COLOR_GRAY2RGB)
            case "difference":
                return cv2.cvtColor(
                    cv2.resize(cv2.convertScaleAbs(reading.difference, alpha=4), size), cv2.COLOR_GRAY2RGB
                )
            case "edges":
                edges = cv2.Canny(cv2.blur(frame, (3, 3)), 20, 60)
                edges[cv2.dilate(mask, np.ones((7, 7))) == 0] = 0
                return cv2.cvtColor(edges, cv2.COLOR_GRAY2RGB)
            case "background":
                share = mask.astype(np.float32) / 255
                return cv2.blendLinear(frame, self.backdrop(size), share, 1 - share)
        picture = frame.copy()
        if view == "drawing":
            picture[self.inked(frame, reading) > 0] = ORANGE
        elif view == "contour" and track:
            lines(picture, [track.contour], GREEN, closed=True)
            lines(picture, [track.hull], BLUE, closed=True)
            lines(picture, [reading.path], ORANGE)
            lines(picture, [np.array([track.centroid] * 2)], WHITE, weight=5)
        elif view == "skeleton":
            lines(picture, bones(reading.ghost), BLUE)
            lines(picture, bones(reading.pose), WHITE)
        return picture

    def backdrop(self, size: tuple[int, int]) -> np.ndarray:
        """The user's picture, cut to fill the frame, or else a green screen."""
        if self.background is None or self.background.shape[1::-1] != size:
            whole = Image.new("RGB", size, GREEN) if self.background is None else Image.fromarray(self.background)
            self.background = np.asarray(ImageOps.fit(whole, size))
        return self.background

    def inked(self, frame: np.ndarray, reading: Reading) -> np.ndarray:
        if self.ink.shape != frame.shape[:2]:
            self.ink = np.zeros(frame.shape[:2], np.uint8)
        if reading.pose and is_pointing(reading.pose):
            lines(self.ink, [reading.path[-2:]], WHITE, weight=2)
        return self.ink


def is_pointing(pose: Pose) -> bool:
    index, ring = np.linalg.norm(pose.points[[8, 16]] - pose.points[0], axis=1)
    return bool(index > 1.3 * ring)


def bones(pose: Pose | None) -> list[np.ndarray]:
    return list(pose.points[BONES, :2]) if pose else []


def lines(picture: np.ndarray, paths: list[np.ndarray], colour: tuple, closed: bool = False, weight: float = 1) -> None:
    width = max(1, round(weight * max(picture.shape) / 320))
    cv2.polylines(
        picture, [path.round().astype(np.int32) for path in paths if len(path)], closed, colour, width, cv2.LINE_AA
    )


def captioned(picture: np.ndarray, text: str) -> Image.Image:
    """With a line of text across the top."""
    image = Image.fromarray(picture)
    size = max(12, image.width // 28)
    ImageDraw.Draw(image).text(
        (size / 2, size / 3), text, "white", font_size=size, stroke_width=size // 10, stroke_fill="black"
    )
    return image
