"""The whole chain, for the frames of one video."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from gesturegan.hands.detector import HandFollower
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST
from gesturegan.networks.forecast import ForecastNet
from gesturegan.networks.motions import MotionNet
from gesturegan.recognition.forecast import coming_pose
from gesturegan.recognition.history import MAX_GAP, History
from gesturegan.recognition.motions import Motion, MotionSpotter
from gesturegan.recognition.paths import SECONDS, recent_path
from gesturegan.recognition.signs import Sign, SignReader
from gesturegan.recognition.spelling import Speller
from gesturegan.recognition.tracking import Track, Tracker

INDEX_TIP = 8
SMOOTHING_SECONDS = 0.08
PAUSE_SECONDS = 0.6  # after a swipe, so that the hand's way back is not one too
SWIPE_AT_WRIST = 0.6  # palm lengths
LOST_SECONDS = 1.0  # for which colour alone is trusted


@dataclass(frozen=True)
class Reading:
    """What one frame shows."""

    sign: Sign
    pose: Pose | None
    track: Track | None
    difference: np.ndarray  # from the frame before; smaller than the frame
    path: np.ndarray  # (N, 2): where the index fingertip has lately been
    ghost: Pose | None = None  # the pose to come
    motion: Motion | None = None
    typed: str = ""  # what this frame adds to the text


class Watcher:
    """`Recognizer.watch` makes one."""

    def __init__(self, signs: SignReader, motions: MotionNet, forecast: ForecastNet) -> None:
        self.signs, self.spotter, self.forecast = signs, MotionSpotter(motions), forecast
        self.follower, self.tracker, self.history, self.speller = HandFollower(), Tracker(), History(), Speller()
        self.path: deque[tuple[float, ...]] = deque()  # seconds, x, y
        self.chances, self.tip_from_centroid, self.path_named_at = np.zeros(0), np.zeros(2), -np.inf

    @property
    def text(self) -> str:
        return self.speller.text.strip()

    def see(self, frame: np.ndarray, seconds: float) -> Reading:
        """Read the next RGB frame, which was taken at `seconds`."""
        frame = np.ascontiguousarray(frame)
        track, pose = self.tracker.follow(frame), self.follower.find(frame)
        sign, ghost, motion = Sign(None, 0.0), None, None
        if pose:
            track = self.tracker.learn(pose)
            self.history.add(seconds, pose)
            speed, shape_speed = self.history.speeds()
            sign = self.steady_sign(pose, frame, speed)
            ghost, motion = coming_pose(self.forecast, self.history), self.spotter.update(self.history, shape_speed)
        elif not self.history.times or abs(seconds - self.history.times[-1]) > LOST_SECONDS:
            track = None
        self.extend_path(seconds, pose, track)
        motion = self.path_motion(seconds) or motion
        typed = self.speller.update(seconds, sign.name, pose is not None)
        path = np.array(self.path).reshape(-1, 3)[:, 1:]
        return Reading(sign, pose, track, self.tracker.difference, path, ghost, motion, typed)

    def steady_sign(self, pose: Pose, frame: np.ndarray, speed: float) -> Sign:
        chances, times = self.signs.chances(pose, frame), self.history.times
        if len(times) > 1:
            chances += (self.chances - chances) * np.exp((times[-2] - times[-1]) / SMOOTHING_SECONDS)
        self.chances = chances
        return self.signs.decide(chances, speed, self.speller.shown)

    def extend_path(self, seconds: float, pose: Pose | None, track: Track | None) -> None:
        """The detector loses a hand that is blurred by speed. Then the tracker carries the fingertip on."""
        if self.path and not 0 <= seconds - self.path[-1][0] <= MAX_GAP:
            self.path.clear()
        while self.path and self.path[0][0] < seconds - max(SECONDS):
            self.path.popleft()
        if pose:
            self.path.append((seconds, *pose.points[INDEX_TIP, :2]))
            self.tip_from_centroid = pose.points[INDEX_TIP, :2] - track.centroid if track else np.zeros(2)
        elif track:
            self.path.append((seconds, *track.centroid + self.tip_from_centroid))

    def path_motion(self, seconds: float) -> Motion | None:
        path = np.array([point for point in self.path if not 0 <= self.path_named_at + PAUSE_SECONDS - point[0] < 3])
        if not len(path) or not (name := recent_path(path[:, 0], path[:, 1:] / self.history.poses[-1].palm_length)):
            return None
        if name.startswith("swipe") and self.history.times[-1] == seconds:  # a turn swings the fingertip too
            before, now = self.history.at(seconds - np.array([SECONDS[0], 0]))[:, WRIST, :2]
            if np.linalg.norm(now - before) < SWIPE_AT_WRIST * self.history.poses[-1].palm_length:
                return None
        self.path_named_at = seconds
        self.spotter.forget()
        return Motion(name, ended=True)
