import cv2
import numpy as np
import pytest
from PIL import Image

from gesturegan import InputError, Pose
from gesturegan.hands import kinematics
from gesturegan.hands.detector import find_hands, separation
from gesturegan.hands.presets import preset
from gesturegan.hands.wrist import mirrored, placed
from gesturegan.photos import read_photo
from tests.support import EXAMPLES, difference, moved


def distance_from(shape, *poses):
    y, x = np.indices(shape[:2])
    return np.min([np.hypot(x - joint[0], y - joint[1]) for pose in poses for joint in pose.points], axis=0)


def colour_at(picture, point):
    return np.asarray(picture, float)[round(point[1]), round(point[0])]


def is_skin(colour):
    return colour[0] > colour[2] + 15  # the example's wall is teal


def skin_of(picture):
    return is_skin(np.asarray(picture, float).transpose(2, 0, 1)).astype(np.uint8)


def swung(hand, offset=(0.35, 0.1)):
    return kinematics.drag(hand, 8, hand.points[8, :2] + np.multiply(offset, hand.palm_length), hand)


def test_the_detected_pose_gives_the_photo_back(scene):
    photo = read_photo(EXAMPLES / "open.jpg")
    assert np.array_equal(scene.render(scene.hands[0]), photo)
    assert np.array_equal(scene.render(Pose(scene.hands[0].points[:, :2])), photo)


def test_the_change_grows_with_the_drag_and_starts_from_nothing(scene):
    changes = [
        difference(scene.render(moved(scene.hand(), [7, 8], (pixels, 0))), scene.photo).sum()
        for pixels in (0.1, 1, 4, 16, 48)
    ]
    assert changes == sorted(changes)
    assert changes[0] < 0.002 * changes[-1] and changes[1] < 0.05 * changes[-1]


def test_no_step_of_a_curl_jumps(scene):
    hand = scene.hand()
    path = np.linspace(hand.points[12, :2], hand.points[9, :2], 30)
    frames = [scene.render(kinematics.drag(hand, 12, to, hand), max_side=320) for to in path]
    steps = [difference(*frames[index : index + 2]).sum() for index in range(len(frames) - 1)]
    assert max(steps) < 0.25 * difference(frames[0], frames[-1]).sum()


def test_a_swung_finger_leaves_its_old_place_and_the_rest_alone(scene):
    hand = scene.hand()
    target = swung(hand)
    result = scene.render(Pose(target.points[:, :2]))
    assert is_skin(colour_at(result, target.points[7])) and not is_skin(colour_at(result, hand.points[8]))
    rest = distance_from(scene.photo.shape, hand, target) < 0.1 * hand.palm_length
    rest[:, round(hand.points[13, 0]) :] = False
    assert rest.any() and not difference(result, scene.photo)[rest].any()


@pytest.mark.parametrize("name", ["fist", "peace", "love", "C"])
def test_a_preset_is_reached_and_distant_pixels_are_kept(scene, name):
    target = preset(name, scene.hand())
    result = np.asarray(scene.render(target))
    assert separation(target, find_hands(result)[0]) < 0.12
    far = distance_from(result.shape, scene.hand(), target) > 0.8 * target.palm_length
    assert np.array_equal(result[far], scene.photo[far])


def test_a_turned_finger_keeps_the_photos_fine_texture(model, scene):
    photo = cv2.resize(scene.photo, None, fx=4, fy=4).astype(float)
    photo += 6 * np.sin(np.arange(len(photo)) / 1.2)[:, None, None]  # far finer than the generator can draw
    hand = Pose(scene.hand().points * 4, "right")
    target = swung(hand, (0.15, 0))
    x, y = target.points[7, :2].astype(int)
    result = model.open(photo.clip(0, 255).astype(np.uint8), [hand]).render(target)
    column = np.asarray(result, float)[y - 30 : y + 30, x].mean(1)
    assert np.abs(np.diff(column)).mean() > 2


def test_the_forearm_follows_the_wrist(scene):
    hand = scene.hand()
    shift = 0.5 * hand.palm_length
    result, below_wrist = scene.render(placed(hand, shift)), hand.points[0, :2] + [0, 0.1 * hand.palm_length]
    assert is_skin(colour_at(result, below_wrist + [shift, 0])) and not is_skin(colour_at(result, below_wrist))


def test_a_shifted_hand_leaves_no_spur_at_its_heel(scene):
    hand = scene.hand()
    shift, wrist = round(0.5 * hand.palm_length), round(hand.points[0, 1])
    result, expected = skin_of(scene.render(placed(hand, shift))), np.roll(skin_of(scene.photo), shift, axis=1)
    assert not (result & ~cv2.dilate(expected, np.ones((7, 7))))[:wrist].any()


def test_a_slightly_larger_hand_is_as_wide_as_its_arm_at_the_wrist(scene):
    hand = scene.hand()
    row = round(hand.points[0, 1] + 0.02 * hand.palm_length)
    before, after = (int(skin_of(each)[row].sum()) for each in (scene.photo, scene.render(placed(hand, scale=1.15))))
    assert after == pytest.approx(before, rel=0.04)


def test_a_mirrored_hand_joins_its_arm_without_a_step(scene):
    hand = scene.hand()
    wrist, reach = round(hand.points[0, 1]), round(0.2 * hand.palm_length)
    rows = skin_of(scene.render(mirrored(hand)))[wrist - reach : wrist + reach]
    edges = np.stack([rows.argmax(1), rows[:, ::-1].argmax(1)])
    assert np.abs(np.diff(edges)).max() < 0.04 * hand.palm_length


def test_dark_skin_stays_dark(model):
    scene = model.open(EXAMPLES / "peace.jpg")
    target = preset("open", scene.hand())
    new_finger, palm = (
        colour_at(scene.render(target), target.points[14]),
        colour_at(scene.photo, scene.hand().points[6]),
    )
    assert difference(new_finger, palm).max() < 30


def test_a_smaller_frame_and_a_region_show_the_same_picture(scene):
    target = preset("peace", scene.hand())
    whole = scene.render(target)
    small = scene.render(target, max_side=360)
    assert small.size == (300, 360)
    assert difference(small, whole.resize(small.size, Image.Resampling.BOX)).mean() < 0.6
    assert difference(scene.render(target, region=(200, 150, 420, 400)), whole.crop((200, 150, 420, 400))).max() <= 2


def test_each_of_two_hands_can_be_posed(model):
    scene = model.open(np.hstack([read_photo(EXAMPLES / f"{name}.jpg") for name in ("open", "peace")]))
    targets = {index: preset("fist", hand) for index, hand in enumerate(scene.hands)}
    both, first, second = (
        difference(scene.render(chosen), scene.photo) for chosen in (targets, targets[0], {1: targets[1]})
    )
    assert first.any() and second.any() and not (first * second).any()
    assert np.abs(both - first - second).max() <= 2


def test_flat_keypoints_with_no_side_are_enough(model, drawn):
    scene = model.open(EXAMPLES / "peace.jpg", [Pose(drawn["peace"].points[:, :2])])
    assert scene.hand().side == "left"
    assert np.abs(scene.hand().points[:, 2] - drawn["peace"].points[:, 2]).mean() < 0.08 * drawn["peace"].palm_length


@pytest.mark.parametrize("seed", range(4))
def test_an_impossible_pose_still_renders_skin_and_wall(scene, seed):
    result = np.asarray(scene.render(Pose(np.random.default_rng(seed).uniform(-200, 900, (21, 2)))))
    assert result.shape == scene.photo.shape
    assert np.abs(np.diff(result.astype(float), axis=1)).mean() < 4  # not noise


def test_the_hand_alone_has_no_background_in_it(scene):
    target = preset("peace", scene.hand())
    alone = np.asarray(scene.cut_out(target))
    assert colour_at(alone, target.points[6])[3] == 255 and not colour_at(alone, scene.hand().points[20]).any()


def test_errors_name_their_cause(model, scene):
    with pytest.raises(InputError, match="No hand"):
        model.open(scene.photo, hands=[]).render(scene.hand())
    with pytest.raises(InputError, match="no hand 3"):
        scene.render({3: scene.hand()})
    with pytest.raises(InputError, match="no part"):
        scene.render(scene.hand(), region=(700, 0, 900, 10))


def test_flat_curled_fingers_go_behind_the_back_of_a_hand(scene):
    back = scene.lifted(Pose(preset("peace", scene.hand()).points[:, :2], "left"))
    depth = back.points[:, 2] / back.palm_length
    assert not back.shows_palm and (depth[[16, 20]] > 0.7 * depth[[13, 17]] + 0.12).all()


def test_a_fingertip_that_the_keypoints_fall_short_of_leaves_no_ghost(model, scene):
    hand = scene.hand()
    points = hand.points.copy()
    points[3:5] = points[2] + 0.15 * (points[3:5] - points[2])
    short = model.open(scene.photo, [Pose(points, hand.side)])
    assert not is_skin(colour_at(short.render(preset("fist", short.hand())), hand.points[4]))


def test_a_finger_cut_by_the_photos_edge_leaves_no_streak(model, scene):
    hand = scene.hand()
    top = round(hand.points[11, 1])
    on_black = scene.photo * skin_of(scene.photo)[..., None]
    cut = model.open(on_black[top:], [Pose(hand.points - [0, top, 0], hand.side)])
    assert np.asarray(cut.render(preset("fist", cut.hand())))[:10].max() < 50
