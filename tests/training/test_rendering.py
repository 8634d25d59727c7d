import numpy as np
import pytest

from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.presets import sign
from gesturegan.hands.skeleton import thumb_side, transform
from gesturegan.training.lining_up import lined_up, moved_fingers
from gesturegan.training.rendering.mesh import out_of_palm
from gesturegan.training.rendering.studio import Studio
from tests.support import hand_at


def in_frame(name, back=False):
    return HandFrame.around(Pose(hand_at(name).points * ([-1, 1, -1] if back else 1), "right")).joints


def at_joints(picture, joints):
    x, y = transform(joints[:, :2], frame_to_pixels(len(picture))).round().astype(int).T
    return picture[y, x]


@pytest.fixture(scope="module")
def studio():
    joints = np.array([in_frame("5"), in_frame("5", back=True), in_frame("S"), in_frame("V")])
    return Studio(np.tile(np.uint8([150, 100, 80, 255]), (4, 256, 256, 1)), joints, np.ones(4))


def test_a_render_lies_on_its_joints_and_wears_the_photos_skin(studio):
    renders = [render for seed in range(6) for render in studio.pair(np.random.default_rng(seed), like_a_drag=False)]
    for rgba, joints in renders:
        assert at_joints(rgba, joints)[:, 3].min() > 200 and 0.08 < rgba[..., 3].mean() / 255 < 0.3
        red, green, blue = np.median(rgba[rgba[..., 3] > 250, :3], axis=0)
        assert 200 > red > green > blue > 30
    sides = [thumb_side(joints) for _, joints in renders]
    assert min(sides) < -0.4 and max(sides) > 0.4


@pytest.mark.parametrize("name", "ALV")
def test_folded_fingers_lie_on_the_palm_and_not_in_it(studio, name):
    hand = sign(name)
    joints = out_of_palm(hand)
    vertices, _ = studio.mesh.posed(joints, girth=1.0)
    palm = vertices[studio.mesh.weights[:, 0] > 0.9]
    for joint in joints[[15, 16, 19, 20]]:
        under = palm[np.linalg.norm((palm - joint) @ hand.axes[:, :2], axis=1) < 0.2]
        assert ((joint - under) @ hand.axes[:, 2]).min() > 0
    assert np.allclose(out_of_palm(sign("5")), sign("5").pose().points, atol=0.05)


def test_a_rendered_drag_moves_one_finger(studio):
    pairs = (studio.pair(np.random.default_rng(seed), like_a_drag=True) for seed in range(6))
    assert max(moved_fingers(first, second).sum() for (_, first), (_, second) in pairs) == 1


def test_there_are_no_renders_without_an_open_back(studio):
    assert studio.has_skins and not Studio(studio.cutouts, studio.joints, np.array([1, 0, 1, 1])).has_skins


def test_lining_up_carries_the_pixels_with_the_joints():
    onto = in_frame("5")
    joints = onto + [0.04, -0.03, 0]
    joints[6:9] += [0.3, 0.1, 0]
    places = np.dstack(np.meshgrid(*[np.arange(256, dtype=np.float32)] * 2))
    pushed, lined = lined_up(places, joints, onto)
    assert moved_fingers(lined, onto).tolist() == [False, True, False, False, False]
    assert np.allclose(lined[9:], onto[9:])
    assert np.abs(at_joints(pushed, lined) - at_joints(places, joints)).max() < 1.5
