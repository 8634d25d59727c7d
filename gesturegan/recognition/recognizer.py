"""The trained networks that read gestures."""

from pathlib import Path

import numpy as np

from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.photos import PhotoSource, read_photo
from gesturegan.recognition import weights
from gesturegan.recognition.signs import Mode, Sign, SignReader
from gesturegan.recognition.tracking import Tracker
from gesturegan.recognition.watcher import Reading, Watcher


class Recognizer:
    def __init__(self, folder: str | Path | None = None) -> None:
        """The shipped networks, with any that `gesturegan teach` wrote to `folder` in their place."""
        path = Path(folder).expanduser() if folder else None
        self.signs, self.motions, self.forecast = (
            weights.load(name, path) for name in ("signs", "motions", "forecast")
        )

    def sign(self, pose: Pose, mode: Mode = "both") -> Sign:
        """The sign that keypoints alone make."""
        return SignReader(self.signs, mode).read(pose)

    def read(self, photo: PhotoSource, mode: Mode = "both") -> Reading:
        """The sign and the outline of a photo's largest hand."""
        reader, pixels, tracker = SignReader(self.signs, mode), read_photo(photo), Tracker()
        pose = next(iter(find_hands(pixels)), None)
        tracker.follow(pixels)
        track = tracker.learn(pose) if pose else None
        return Reading(reader.read(pose, pixels), pose, track, tracker.difference, np.zeros((0, 2)))

    def watch(self, mode: Mode = "both") -> Watcher:
        return Watcher(SignReader(self.signs, mode), self.motions, self.forecast)
