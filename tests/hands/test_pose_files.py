import json

import numpy as np
import pytest

from gesturegan import InputError
from gesturegan.hands.pose_files import MAX_JSON_BYTES, read_poses, to_openpose
from tests.support import hand_at

SIZE = (480, 640)
HAND = hand_at("V", wrist=240 + 650j)  # the wrist is just below the picture
POINTS = HAND.points[:, :2]


def triples(points, confidence=0.9):
    return np.c_[points, np.broadcast_to(confidence, 21)].ravel().tolist()


def openpose(points, confidence=0.9, **canvas):
    return canvas | {
        "people": [{"hand_left_keypoints_2d": [0] * 63, "hand_right_keypoints_2d": triples(points, confidence)}]
    }


LANDMARKS = [{"x": x, "y": y, "z": 0.1} for x, y in POINTS / SIZE]
FORMS = {
    "points": POINTS.tolist(),
    "flat points": POINTS.ravel().tolist(),
    "points with confidence": np.c_[POINTS, np.full(21, 0.8)].tolist(),
    "openpose": openpose(POINTS),
    "openpose, normalised": openpose(POINTS / SIZE),
    "controlnet, larger canvas": openpose(POINTS * 2, canvas_width=960, canvas_height=1280),
    "controlnet list": [openpose(POINTS / SIZE, canvas_width=480, canvas_height=640)],
    "mediapipe": LANDMARKS,
    "mediapipe result": {"hand_landmarks": [LANDMARKS]},
    "coco": {
        "images": [{"id": 7, "width": 240, "height": 320}],
        "annotations": [{"image_id": 7, "lefthand_valid": False, "righthand_kpts": triples(POINTS / 2, 2)}],
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_form_gives_the_same_pose(form, encoding):
    (pose,) = read_poses(json.dumps(FORMS[form], indent=1).replace("\n", "\r\n").encode(encoding), SIZE)
    assert np.allclose(pose.points, POINTS)


@pytest.mark.parametrize("joint", [0, 5, 7, 12])
def test_a_missing_joint_is_filled_in(joint):
    known = np.arange(21) != joint
    (pose,) = read_poses(json.dumps(openpose(POINTS * known[:, None], known)), SIZE)
    assert np.linalg.norm(pose.points[joint] - POINTS[joint]) < 0.2 * HAND.palm_length


def test_an_export_reads_back_with_side_and_depth():
    poses = [HAND, hand_at("S", left=True)]
    for written, read in zip(poses, read_poses(to_openpose(poses, SIZE), SIZE), strict=True):
        assert read.side == written.side
        assert np.allclose(read.points, written.points)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"people": []}', "no hand"),
        ('{"name": "x"}', "not OpenPose"),
        ('"text"', "not OpenPose"),
        (json.dumps(POINTS[:20].tolist()), "has 20"),
        (json.dumps(openpose(POINTS, np.arange(21) < 9)), "only 9"),
        (" " * (MAX_JSON_BYTES + 1), "larger than"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_poses(text, SIZE)
