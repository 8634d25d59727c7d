"""The last few seconds of one hand."""

from collections import deque

import numpy as np

from gesturegan.hands.pose import Pose

KEEP_SECONDS = 3
MAX_GAP = 0.3  # seconds without the hand, after which it counts as a new one
SPEED_SECONDS = 0.15  # long enough for the detector's jitter to cancel


class History:
    def __init__(self) -> None:
        self.times: deque[float] = deque()
        self.poses: deque[Pose] = deque()

    def add(self, seconds: float, pose: Pose) -> None:
        is_new = bool(self.times) and not 0 <= seconds - self.times[-1] <= MAX_GAP
        while self.times and (is_new or self.times[0] < seconds - KEEP_SECONDS):
            self.times.popleft()
            self.poses.popleft()
        self.times.append(seconds)
        self.poses.append(pose)

    def at(self, times: np.ndarray) -> np.ndarray:
        """The joints (len(times), 21, 3), interpolated. The first and last poses are held beyond their times."""
        places = np.interp(times, self.times, np.arange(len(self.times)))
        before, after = (
            np.array([self.poses[index].points for index in indices.astype(int)])
            for indices in (np.floor(places), np.ceil(places))
        )
        return before + (places % 1)[:, None, None] * (after - before)

    def speeds(self) -> tuple[float, float]:
        """The joints' mean speed in the picture, and about the wrist, in palm lengths a second."""
        before, now = self.at(self.times[-1] - np.array([SPEED_SECONDS, 0]))[..., :2]
        velocity = (now - before) / self.poses[-1].palm_length / SPEED_SECONDS
        whole, shape = (float(np.linalg.norm(each, axis=1).mean()) for each in (velocity, velocity - velocity[0]))
        return whole, shape
