import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gesturegan import InputError, Pose
from gesturegan.hands import kinematics, wrist
from gesturegan.hands.articulation import FLEX, Articulation
from gesturegan.hands.presets import HEADINGS, PRESETS, preset, spell
from gesturegan.hands.skeleton import BONES, palm_direction
from tests.support import hand_at, hands

finger_joints = st.sampled_from([joint for joint in range(1, 21) if joint % 4 != 1])
pulls = st.tuples(st.floats(-3, 3), st.floats(-3, 3)).map(np.array)


def bone_lengths(pose):
    return np.array([np.linalg.norm(pose.points[end] - pose.points[start]) for start, end in BONES])


@given(hands, finger_joints, pulls)
def test_a_drag_keeps_bone_lengths_limits_and_the_other_fingers(hand, joint, pull):
    bent = kinematics.drag(hand, joint, hand.points[joint, :2] + pull * hand.palm_length, hand)
    finger = (joint - 1) // 4
    assert np.allclose(bone_lengths(bent), bone_lengths(hand))
    others = np.delete(np.arange(21), np.arange(2, 5) + 4 * finger)
    assert np.allclose(bent.points[others], hand.points[others], atol=1e-4)
    before, after = (Articulation.of(pose).angles[finger][kinematics.FREE_ANGLES] for pose in (hand, bent))
    low, high = kinematics.FINGER_LIMITS if finger else kinematics.THUMB_LIMITS
    assert (after >= np.minimum(low, before) - 1e-5).all() and (after <= np.maximum(high, before) + 1e-5).all()


@given(hands, st.integers(0, 20))
def test_picking_a_joint_up_moves_nothing(hand, joint):
    assert np.allclose(kinematics.drag(hand, joint, hand.points[joint, :2], hand).points, hand.points, atol=1e-3)


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("tip", [8, 12, 16, 20])
def test_pulling_a_tip_inward_curls_the_finger_smoothly_towards_the_palm(tip, left):
    hand = hand_at(left=left)
    path = np.linspace(hand.points[tip, :2], hand.points[tip - 3, :2], 60)
    poses = [kinematics.drag(hand, tip, to, hand) for to in path]
    flat = np.array([pose.points[:, :2] for pose in poses])
    assert np.linalg.norm(flat[:, tip] - path, axis=1).max() < 0.04 * hand.palm_length
    assert np.abs(np.diff(flat, axis=0)).max() < 0.04 * hand.palm_length
    assert Articulation.of(poses[-1]).angles[tip // 4 - 1, :, FLEX].sum() > np.radians(130)
    assert poses[-1].points[tip, 2] < hand.points[tip, 2] - 0.1 * hand.palm_length


@given(hands, st.sampled_from([0, 5, 9, 17]), pulls)
def test_the_hand_stays_within_the_forearms_reach(hand, joint, pull):
    shift, turn, scale = wrist.placement(
        kinematics.drag(hand, joint, hand.points[joint, :2] + pull * hand.palm_length, hand), hand
    )
    assert abs(shift) <= wrist.MAX_SHIFT * hand.palm_length + 1e-6
    assert abs(turn) <= wrist.MAX_TURN + 1e-6
    assert scale == pytest.approx(1)


@given(hands, st.integers(0, 4), st.floats(0.05, 0.95))
def test_sliders_read_back_what_they_set(hand, finger, amount):
    assert kinematics.spread(kinematics.with_spread(hand, amount)) == pytest.approx(amount, abs=1e-3)
    assert kinematics.curls(kinematics.with_curl(hand, finger, amount))[finger] == pytest.approx(amount, abs=1e-3)


def test_sending_a_finger_behind_changes_only_its_depth():
    crossed = hand_at("R")
    front, behind = (kinematics.with_finger_in_front(crossed, 1, wanted).points for wanted in (True, False))
    assert np.array_equal(front[:, :2], crossed.points[:, :2])
    assert front[7, 2] < crossed.points[11, 2] < behind[7, 2]


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize(("left", "back"), [(False, False), (True, False), (False, True)])
def test_a_preset_takes_the_hands_place_side_and_size(name, left, back):
    hand = hand_at("V", turn=0.3, left=left)
    hand = Pose(hand.points * [1, 1, -1], hand.other_side) if back else hand
    pose = preset(name.swapcase(), hand)
    assert pose.side == hand.side
    assert np.allclose(pose.points[0], hand.points[0])
    assert bone_lengths(pose).sum() == pytest.approx(bone_lengths(hand).sum(), rel=0.12)
    if name not in HEADINGS:
        assert palm_direction(pose.points) == pytest.approx(palm_direction(hand.points))


def test_only_the_fist_like_letters_turn_a_back_facing_hand_round():
    back = Pose(hand_at().points * [1, 1, -1], "left")
    assert not back.shows_palm
    assert [name for name in ("fist", "peace", *"ABEMNSTY5") if preset(name, back).shows_palm] == list("AEMNST")


def test_a_preset_keeps_long_fingers_long():
    usual = hand_at()
    articulation = Articulation.of(usual)
    articulation.lengths[:] *= 1.2
    ratio = bone_lengths(preset("peace", articulation.pose()))[5:] / bone_lengths(preset("peace", usual))[5:]
    assert np.allclose(ratio, 1.2, atol=0.04)


def test_spelling_loosens_between_doubled_letters_and_refuses_other_text():
    hand = hand_at()
    first, between, second = spell("ss", hand)
    assert first == second == preset("S", hand) != between
    with pytest.raises(InputError, match="letters A to Z"):
        spell("<b>", hand)
