import numpy as np
import torch
from hypothesis import given, settings

from gesturegan.hands.frame import HandFrame
from gesturegan.hands.presets import preset
from gesturegan.synthesis.guide import Capsules, Guide, as_maps, pull
from tests.support import hand_at, hands


def capsules(pose):
    return Capsules(HandFrame.around(pose).joints)


def at(maps, point):
    return pull(maps, torch.tensor(point[:2], dtype=torch.float32).view(2, 1, 1)).flatten().numpy()


@settings(max_examples=20)
@given(hands)
def test_the_same_pose_moves_nothing_and_shows_everything(hand):
    drawn = capsules(hand)
    guide = Guide.between(drawn, drawn)
    assert torch.allclose(guide.flow, as_maps(drawn.grid), atol=1e-4)
    assert guide.visible.min() == guide.alike.min() == 1


def test_a_fingertip_comes_from_the_sources_fingertip():
    source, target = capsules(hand_at("U")), capsules(hand_at("5"))
    assert np.allclose(at(Guide.between(source, target).flow, target.joints[20]), source.joints[20, :2], atol=0.01)


def test_the_palm_under_a_fist_is_hidden_and_its_heel_is_not():
    fist = hand_at("A")
    source, target = capsules(fist), capsules(preset("open", fist))
    visible = Guide.between(source, target).visible
    assert at(visible, source.joints[11]) < 0.1
    assert at(visible, source.joints[0] - [0, 0.1, 0]) > 0.9
