import json
import shutil
import socket
import subprocess
import sys

import av
import numpy as np
import pytest
from PIL import Image

from gesturegan.cli import main
from gesturegan.hands.detector import find_hands, separation
from gesturegan.hands.presets import preset
from gesturegan.hands.wrist import mirrored, placed
from gesturegan.photos import read_photo
from gesturegan.synthesis.animation import frame_count
from tests.support import EXAMPLES, ROOT, difference

PHOTO = EXAMPLES / "open.jpg"


def run(*arguments):
    main([str(argument) for argument in arguments])


def test_help_imports_nothing_heavy():
    check = "import sys, gesturegan.cli as cli; cli.build_parser(); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_repose_gives_the_librarys_picture(scene, tmp_path):
    run("repose", PHOTO, "--to", "thumbs-up", "-o", tmp_path / "out.png")
    assert difference(Image.open(tmp_path / "out.png"), scene.render(preset("thumbs-up", scene.hand()))).mean() < 0.05


@pytest.mark.parametrize("kind", ["photo", "file in place", "file from elsewhere"])
def test_a_pose_is_copied(kind, scene, tmp_path):
    wanted, pose = preset("peace", scene.hand()), tmp_path / "pose.json"
    written = wanted if kind == "file in place" else mirrored(placed(wanted, 900j, 2, 0.3))
    pose.write_text(json.dumps(written.points[:, :2].tolist()))
    run("repose", PHOTO, "--to", EXAMPLES / "peace.jpg" if kind == "photo" else pose, "-o", tmp_path / "out.jpg")
    assert separation(wanted, find_hands(read_photo(tmp_path / "out.jpg"))[0]) < 0.1


def test_a_folder_goes_on_past_a_bad_photo(tmp_path, capsys):
    folder = shutil.copytree(EXAMPLES, tmp_path / "in")
    (folder / "bad.jpg").write_text("text")
    with pytest.raises(SystemExit, match="1 of 4"):
        run("repose", folder, "--to", "A", "-o", tmp_path / "out")
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == ["open", "peace", "point"]
    assert "bad.jpg: The file is not a photo" in capsys.readouterr().out


def test_animations_play(scene, tmp_path):
    run("animate", PHOTO, "--to", "fist", "-o", tmp_path / "out.gif")
    run("animate", PHOTO, "--spell", "y", "-o", tmp_path / "out.mp4")
    assert Image.open(tmp_path / "out.gif").n_frames > 15
    with av.open(tmp_path / "out.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode()]
    assert len(frames) == frame_count(1)
    assert separation(preset("Y", scene.hand()), find_hands(frames[25])[0]) < 0.1


def test_an_input_is_never_overwritten_even_through_a_link(tmp_path):
    photo = shutil.copy(PHOTO, tmp_path / "photo.jpg")
    (tmp_path / "link.jpg").symlink_to(photo)
    with pytest.raises(SystemExit, match="overwritten"):
        run("repose", tmp_path / "link.jpg", "--to", "fist", "-o", photo)
    assert photo.read_bytes() == PHOTO.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["repose", PHOTO, "--to", "wave", "-o", "out.png"], "neither a preset nor a file"),
        (["repose", PHOTO, "--to", "fist", "-o", "out.txt"], "must end in"),
        (["repose", PHOTO, "--to", "fist", "--hand-only", "-o", "out.jpg"], "no transparency"),
        (["animate", PHOTO, "--to", "fist", "-o", "out.png"], "must end in"),
        (["animate", PHOTO, "--to", *["A"] * 49, "-o", "out.gif"], "1 to 48"),
        (["repose", PHOTO, "--to", "fist", "-o", "out.png", "--checkpoint", "./missing"], "no checkpoint folder"),
    ],
)
def test_a_refusal_leaves_no_file(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        run(*arguments)
    assert not list(tmp_path.iterdir())


def test_no_hand_is_one_sentence_and_nothing_else(tmp_path):
    Image.fromarray(np.full((200, 200, 3), 90, np.uint8)).save(tmp_path / "wall.png")
    command = [
        sys.executable,
        "-m",
        "gesturegan",
        "repose",
        tmp_path / "wall.png",
        "--to",
        "A",
        "-o",
        tmp_path / "o.png",
    ]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "No hand was found in the photo.\n")


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(SystemExit, match="port is in use"):
        run("app", "--port", busy.getsockname()[1])
