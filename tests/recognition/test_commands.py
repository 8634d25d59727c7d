import json
import shutil

import numpy as np
import pytest
from PIL import Image
from safetensors.torch import load_file, save_file

from gesturegan import InputError, Recognizer
from gesturegan.cli import main
from gesturegan.hands.presets import preset
from gesturegan.networks.checkpoint import SHIPPED
from gesturegan.recognition import weights
from gesturegan.recognition.motions import motion_chances
from gesturegan.recognition.shapes import decoded, silhouette
from gesturegan.recognition.volumes import resampled
from gesturegan.training.recognition.motion_data import read_clips
from gesturegan.videos import timed_frames
from tests.support import EXAMPLES, hand_at, write_video


def run(*arguments):
    main(list(map(str, arguments)))


def test_each_file_gets_a_line_of_json_and_a_bad_one_stops_nothing(closing_video, tmp_path, capsys):
    (tmp_path / "broken.mp4").write_bytes(b"rubbish")
    Image.new("RGB", (99, 99)).save(tmp_path / "empty.png")
    files = [tmp_path / "broken.mp4", EXAMPLES / "peace.jpg", tmp_path / "empty.png", closing_video]
    with pytest.raises(SystemExit, match="1 of 4"):
        run("recognize", *files, "--json")
    broken, peace, empty, video = lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["file"] for line in lines] == list(map(str, files))
    assert "not a video" in broken["error"]
    assert (peace["sign"], peace["also"], empty["sign"], empty["hand"]) == ("V", "2", None, None)
    assert video["text"].startswith("5") and [event["motion"] for event in video["motions"]] == ["close_fist"]


def test_an_annotated_video_lasts_as_long_as_its_source_and_never_replaces_it(closing, tmp_path):
    slow = write_video(closing[::5], tmp_path / "slow.mp4", per_second=10)
    run("recognize", slow, "-o", tmp_path / "out.mp4", "--view", "mask")
    seconds, last = list(timed_frames(tmp_path / "out.mp4", 30))[-1]
    assert seconds == pytest.approx(0.9, abs=0.04) and np.median(last) < 10 < last.mean()
    with pytest.raises(SystemExit, match="overwritten"):
        run("recognize", slow, "-o", slow)


def test_own_signs_are_taught_from_a_folder_for_each(scene, tmp_path):
    for name in ("horns", "claw"):
        (tmp_path / "data" / name).mkdir(parents=True)
        scene.render(preset(name, scene.hand()), max_side=300).save(tmp_path / "data" / name / "1.jpg")
    run("teach", "signs", tmp_path / "data", "-o", tmp_path / "own", "--effort", 0.03)
    own = Recognizer(tmp_path / "own")
    assert [own.sign(hand_at(name, left=True)).name for name in ("horns", "claw")] == ["horns", "claw"]
    with pytest.raises(SystemExit, match="already holds"):
        run("teach", "signs", tmp_path / "data", "-o", tmp_path / "own")
    with pytest.raises(SystemExit, match="two classes"):
        run("teach", "signs", tmp_path / "data" / "claw", "-o", tmp_path / "other")
    run("teach", "shapes", tmp_path / "data", "-o", tmp_path / "own", "--effort", 0.002)
    assert weights.load("shapes", tmp_path / "own").labels == ["claw", "horns"]


def test_own_motions_are_taught_from_a_folder_for_each(closing, tmp_path):
    for name, frames in (("grab", closing[10:35:2]), ("let go", closing[35:10:-2])):
        write_video(frames, tmp_path / "data" / name / "1.mp4")
    run("teach", "motions", tmp_path / "data", "-o", tmp_path / "own", "--effort", 0.07)
    network, clips = Recognizer(tmp_path / "own").motions, read_clips(tmp_path / "data")
    assert network.labels == ["grab", "let go"]
    assert motion_chances(network, np.array([resampled(clip.points) for clip in clips])).argmax(1).tolist() == [0, 1]


def test_the_map_rebuilds_each_shape_more_like_itself_than_like_another(tmp_path):
    network, shapes = weights.load("shapes"), [silhouette(hand_at(name)) for name in "5SV"]
    for index, shape in enumerate(shapes):
        rebuilt = decoded(network, network.encode(shape[None])[0], len(shape))[0]
        assert np.argmin([(rebuilt - other).abs().mean() for other in shapes]) == index
    run("shapes", EXAMPLES / "peace.jpg", "-o", tmp_path / "map.png")
    assert Image.open(tmp_path / "map.png").size == (800, 1000)


def test_a_bad_recognizer_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no recognizer"):
        Recognizer(tmp_path)
    path = shutil.copy(SHIPPED / "recognition/motions.safetensors", tmp_path / "signs.safetensors")
    with pytest.raises(InputError, match="damaged"):
        Recognizer(tmp_path)
    save_file(load_file(SHIPPED / "recognition/signs.safetensors"), path, {"config": '{"format_version": 2}'})
    with pytest.raises(InputError, match="Upgrade"):
        Recognizer(tmp_path)
