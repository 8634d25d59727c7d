import cv2
import numpy as np
import torch

from gesturegan.hands.detector import separation
from gesturegan.hands.presets import preset
from gesturegan.networks.motions import FRAMES
from gesturegan.recognition.views import GREEN, ORANGE, Views
from gesturegan.recognition.volumes import depth_volumes


def watched(recognizer, frames):
    watcher = recognizer.watch()
    return [watcher.see(frame, number / 30) for number, frame in enumerate(frames)]


def ended(readings):
    return [reading.motion.name for reading in readings if reading.motion and reading.motion.ended]


def sliding(frame, steps):
    border = {"borderMode": cv2.BORDER_CONSTANT, "borderValue": (70, 90, 110)}
    return [cv2.warpAffine(frame, np.float32([[0.7, 0, x], [0, 0.7, 40]]), (640, 320), **border) for x in steps]


def test_a_closing_fist_is_named_before_it_ends_and_its_pose_is_foreseen(recognizer, closing):
    readings = watched(recognizer, closing)
    motions = [reading.motion for reading in readings if reading.motion]
    assert (motions[-2].name, motions[-2].ended) == ("close_fist", False)
    assert ended(readings) == ["close_fist"]
    foreseen, held = (
        sum(separation(readings[at + 6].pose, getattr(readings[at], guess)) for at in range(17, 22))
        for guess in ("ghost", "pose")
    )
    assert foreseen < held
    assert readings[12].sign.name == "5" and readings[20].sign.name is None
    assert ended(watched(recognizer, closing[::-1])) == []


def test_a_swipe_is_named_once_and_types_nothing(recognizer, closing):
    readings = watched(recognizer, sliding(closing[0], [10] * 4 + list(range(10, 420, 20))))
    assert ended(readings) == ["swipe_right"]
    assert not any(reading.typed for reading in readings)


def test_a_turn_of_the_wrist_is_no_swipe(recognizer, closing):
    (frame,) = sliding(closing[0], [200])
    turns = (cv2.getRotationMatrix2D((305, 225), degrees, 1) for degrees in np.linspace(40, -40, 12))
    readings = watched(recognizer, [cv2.warpAffine(frame, turn, (640, 320)) for turn in turns])
    assert np.ptp(readings[-1].path[:, 0]) > 1.9 * readings[-1].pose.palm_length
    assert "swipe_right" not in ended(readings)


def test_the_frames_to_come_do_not_show_in_a_beginning():
    clips = torch.randn(2, FRAMES, 21, 3)
    clips[1, :8] = clips[0, :8]
    first, second = depth_volumes(clips, torch.tensor([8, 8]))
    assert torch.equal(first, second) and first[7].any() and not first[8:].any()


def test_the_views_show_the_hand(recognizer, closing):
    frame, views = closing[0], Views()
    reading = watched(recognizer, [closing[20], frame, frame])[-1]
    x, y = reading.pose.points[[0, 5, 17], :2].mean(0).astype(int)
    mask, replaced = (views.draw(view, frame, reading) for view in ("mask", "background"))
    assert (mask[y, x, 0], mask[2, 2, 0]) == (255, 0)
    assert np.array_equal(replaced[y, x], frame[y, x]) and tuple(replaced[2, 2]) == GREEN
    assert not views.draw("difference", frame, reading).any()
    assert 0.005 < views.draw("edges", frame, reading).mean() / 255 < 0.1


def test_only_a_pointing_finger_draws(recognizer, scene, closing):
    def ink(hand):
        views, frames = Views(), sliding(hand, range(100, 160, 10))
        pictures = [views.draw("drawing", *pair) for pair in zip(frames, watched(recognizer, frames), strict=True)]
        return (pictures[-1] == ORANGE).all(2).sum()

    assert ink(np.array(scene.render(preset("point", scene.hand()), max_side=360))) > 100
    assert ink(closing[0]) == 0
