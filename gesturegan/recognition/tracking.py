"""Following a hand by its skin colour and its movement, with CamShift."""

from dataclasses import dataclass

import cv2
import numpy as np

from gesturegan.hands.drawing import silhouette
from gesturegan.hands.pose import Pose

WORKING_SIDE = 320
BINS, RANGES = [6, 48, 48], [0, 256, 64, 192, 64, 192]  # of Y, Cr and Cb
LEARNING_RATE = 0.25
CHANGED = 14  # grey levels between two frames
SKIN = 90  # of 255
MIN_FILL = 0.08  # a window with less skin in it has lost the hand
STOP = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 6, 1)


@dataclass(frozen=True)
class Track:
    """Points are in the frame's pixels."""

    contour: np.ndarray  # (N, 2)
    hull: np.ndarray  # (M, 2)
    centroid: np.ndarray
    mask: np.ndarray  # 255 on the hand; smaller than the frame


class Tracker:
    """`follow` takes every frame. `learn` may then show it the hand that the detector found there."""

    def __init__(self) -> None:
        self.colours: np.ndarray = np.zeros((0, 0, 3), np.uint8)
        self.difference: np.ndarray = np.zeros((0, 0), np.uint8)
        self.skin: np.ndarray | None = None  # for each colour, the chance out of 255 that it is the hand's
        self.scale, self.centre, self.extent = 1.0, np.zeros(2), np.ones(2)

    def follow(self, frame: np.ndarray) -> Track | None:
        self.scale = min(1, WORKING_SIDE / max(frame.shape))
        small = cv2.resize(frame, None, fx=self.scale, fy=self.scale, interpolation=cv2.INTER_AREA)
        colours = cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb)
        before = self.colours if self.colours.shape == colours.shape else colours
        self.colours, self.difference = colours, cv2.absdiff(colours[..., 0], before[..., 0])
        if self.skin is None:
            return None
        skin = self.back_projection()
        moving = cv2.blur(cv2.dilate(np.uint8(255) * (self.difference > CHANGED), np.ones((5, 5))), (9, 9))
        # A face or an arm has the same colour, but moves less.
        likely = cv2.multiply(skin, cv2.convertScaleAbs(moving, alpha=0.7, beta=76), scale=1 / 255)
        if skin[self.window()].mean() < 255 * MIN_FILL:
            self.search(cv2.multiply(skin, moving, scale=1 / 255))
        rows, columns = self.window()
        box = columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start
        # CamShift's window would spread along a bare arm, so it sees only the surroundings, and keeps the hand's size.
        nearby = np.zeros_like(likely)
        nearby[self.window(1.25)] = likely[self.window(1.25)]
        (centre, size, _), _ = cv2.CamShift(nearby, box, STOP)
        if min(size) > 0:
            self.centre = np.array(centre)
        return self.outline(skin)

    def learn(self, pose: Pose) -> Track | None:
        """Take the skin's colour, the size and the place from this hand."""
        points, palm = pose.points[:, :2] * self.scale, pose.palm_length * self.scale
        on, off = (
            silhouette(points, self.colours.shape, 0.1 * palm),
            ~silhouette(points, self.colours.shape, 0.5 * palm),
        )
        hand, rest = (
            np.asarray(cv2.calcHist([self.colours], [0, 1, 2], mask, BINS, RANGES)) / (cv2.countNonZero(mask) + 1)
            for mask in (on, off)
        )
        skin = 255 * hand / (hand + 2 * rest + 2e-4)
        self.skin = skin if self.skin is None else self.skin + LEARNING_RATE * (skin - self.skin)
        self.centre, self.extent = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0) + 0.4 * palm
        return self.outline(self.back_projection())

    def back_projection(self) -> np.ndarray:
        # Unwrapped, OpenCV would take the histogram's last axis for channels.
        histogram = cv2.Mat(np.asarray(self.skin, np.float32), wrap_channels=False)
        return cv2.blur(cv2.calcBackProject([self.colours], [0, 1, 2], histogram, RANGES, 1), (3, 3))

    def window(self, room: float = 1) -> tuple[slice, slice]:
        limit = np.array(self.difference.shape[::-1])
        low = np.clip(self.centre - room * self.extent / 2, 0, limit - 1).astype(int)
        high = np.clip(self.centre + room * self.extent / 2, low + 1, limit).astype(int)
        return slice(int(low[1]), int(high[1])), slice(int(low[0]), int(high[0]))

    def search(self, moving_skin: np.ndarray) -> None:
        """Jump to the place with the most moving skin, if it could be the hand."""
        _, most, _, place = cv2.minMaxLoc(cv2.blur(moving_skin, (self.extent.astype(int) + 1).tolist()))
        if most > 255 * MIN_FILL:
            self.centre = np.array(place, float)

    def outline(self, skin: np.ndarray) -> Track | None:
        mask = np.zeros_like(skin)
        mask[self.window(1.1)] = 255 * (skin[self.window(1.1)] > SKIN)
        contours, _ = cv2.findContours(
            cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3))), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        contour = max(contours, key=cv2.contourArea, default=None)
        if contour is None or cv2.contourArea(contour) < MIN_FILL * self.extent.prod():
            return None
        moments = cv2.moments(contour)
        centroid = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        in_frame = (
            (points + 0.5) / self.scale - 0.5 for points in (contour[:, 0], cv2.convexHull(contour)[:, 0], centroid)
        )
        return Track(*in_frame, mask=cv2.drawContours(np.zeros_like(mask), [contour], -1, [255], cv2.FILLED))  # type: ignore[misc]
