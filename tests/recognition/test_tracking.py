import cv2
import numpy as np
import pytest

from gesturegan.hands.drawing import silhouette
from gesturegan.hands.wrist import placed
from gesturegan.recognition.paths import name_path, recent_path
from gesturegan.recognition.tracking import Tracker
from tests.support import hand_at

ROOM = cv2.resize(np.random.default_rng(0).integers(40, 200, (12, 16, 3), np.uint8) // np.uint8([2, 1, 1]), (640, 480))


def frame_with(pose, skin):
    frame = ROOM.copy()
    frame[silhouette(pose.points, frame.shape, 0.22 * pose.palm_length) > 0] = skin
    return frame


@pytest.mark.parametrize("skin", [(235, 190, 165), (80, 50, 38)])
def test_the_tracker_follows_a_hand_that_it_was_shown_once_and_finds_it_again(skin):
    tracker, start = Tracker(), hand_at(wrist=100 + 300j, palm=60)
    assert tracker.follow(frame_with(start, skin)) is None
    tracker.learn(start)

    def miss(pose):
        return np.linalg.norm(tracker.follow(frame_with(pose, skin)).centroid - pose.points[:, :2].mean(0))

    assert max(miss(placed(start, step * (14 + 4j))) for step in range(20)) < 20
    assert tracker.follow(ROOM) is None
    back = placed(start, 60 - 120j)
    assert miss(back) < 20
    track = tracker.follow(frame_with(back, skin))
    hull, contour = (cv2.contourArea(points.astype(np.float32)) for points in (track.hull, track.contour))
    assert 0.4 < contour / hull < 0.9


def test_paths_are_named_as_they_look_in_the_picture():
    times = np.linspace(0, 0.5, 16)
    circle, line = np.c_[np.cos(12 * times), np.sin(12 * times)], np.c_[5 * times, 0.3 * times]
    paths = circle, circle[::-1], line, -line, line[:, ::-1], line / 5, circle / 20, np.vstack([line, line[::-1]])
    assert [name_path(path) for path in paths] == [
        *("circle_clockwise", "circle_anticlockwise", "swipe_right", "swipe_left", "swipe_down"),
        *[None] * 3,
    ]
    assert (recent_path(2.5 * times, circle), recent_path(2.5 * times, line)) == ("circle_clockwise", None)
