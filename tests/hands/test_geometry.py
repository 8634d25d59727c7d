import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesturegan import InputError, Pose
from gesturegan.hands.articulation import Articulation
from gesturegan.hands.frame import JOINT_LIMIT, WRIST_AT, HandFrame, frame_to_pixels
from gesturegan.hands.skeleton import transform
from gesturegan.hands.wrist import mirrored, placed
from tests.support import hand_at, hands


@given(hands, st.complex_numbers(max_magnitude=500), st.floats(-3, 3), st.floats(0.2, 5))
def test_the_frame_removes_place_turn_size_and_side(hand, shift, turn, scale):
    joints = HandFrame.around(hand).joints
    assert np.allclose(joints[0, :2], WRIST_AT)
    assert np.allclose(HandFrame.around(mirrored(placed(hand, shift, turn, scale))).joints, joints, atol=1e-6)


@given(hands, st.integers(1, 20), st.floats(-5, 5), st.floats(-5, 5))
def test_the_frame_holds_every_joint_however_far_it_is_dragged(hand, joint, right, down):
    points = hand.points.copy()
    points[joint, :2] += np.array([right, down]) * hand.palm_length
    frame = HandFrame.around(Pose(points, hand.side))
    assert np.abs(frame.joints[:, :2]).max() <= JOINT_LIMIT + 1e-9
    assert np.allclose(transform(frame.joints, np.linalg.inv(frame.matrix)), points, atol=1e-5)


@pytest.mark.parametrize("palm", [40, 150, 420])
def test_a_crop_shows_a_spot_where_the_frame_puts_it(palm):
    hand = hand_at(wrist=700 + 1000j, turn=0.4, palm=palm, left=True)
    y, x = np.indices((1300, 1400))
    spot = 255 * np.exp(-((np.hypot(x - hand.points[8, 0], y - hand.points[8, 1]) / (0.06 * palm)) ** 2))
    frame = HandFrame.around(hand)
    crop = frame.crop(spot.astype(np.uint8), 256).astype(float)
    centre = (np.indices(crop.shape) * crop).sum((1, 2))[::-1] / crop.sum()
    assert np.allclose(centre, transform(frame.joints, frame_to_pixels(256))[8, :2], atol=0.15)


@given(hands, st.integers(0, 1000))
def test_joint_angles_lose_nothing(hand, seed):
    noisy = Pose(hand.points + np.random.default_rng(seed).normal(0, 0.1 * hand.palm_length, (21, 3)), hand.side)
    assert np.allclose(Articulation.of(noisy).pose().points, noisy.points, atol=1e-4)


def test_halfway_to_a_fist_the_fingers_are_bent_and_not_shrunk():
    start, end = Articulation.of(hand_at("5")), Articulation.of(hand_at("S", turn=1))
    assert np.allclose(start.towards(end, 1).pose().points, end.pose().points, atol=1e-4)
    assert np.allclose(
        Articulation.of(start.towards(end, 0.5).pose()).lengths, (start.lengths + end.lengths) / 2, rtol=0.05
    )


def test_the_side_and_the_skeleton_tell_palm_from_back():
    right = hand_at()
    assert right.shows_palm and mirrored(right).shows_palm
    assert not Pose(right.points, "left").shows_palm


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (np.ones((20, 2)), "has 20"),
        (np.ones((21, 4)), "two or three"),
        ([["a", "b"]] * 21, "two or three"),
        (np.full((21, 2), np.nan), "not a number"),
        (np.ones((21, 2)), "one spot"),
        (hand_at().points * 1e5, "million"),
    ],
)
def test_a_bad_pose_is_refused_with_its_cause(points, cause):
    with pytest.raises(InputError, match=cause):
        Pose(points)
