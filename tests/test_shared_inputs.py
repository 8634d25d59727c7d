"""The awkward inputs in ../shared, through the library and the command. The browser's turn is in web/."""

import numpy as np
import pytest

from gesturegan.cli import main
from gesturegan.hands.presets import preset
from gesturegan.synthesis.targets import target_in
from tests.support import difference

HAND_COUNTS = {"hand-fills-frame": 1, "hand-far-away": 1, "two-hands": 2, "no-hand": 0}


def test_every_copy_of_the_photo_gives_the_same_hand(model, inputs):
    clean = model.open(inputs / "photos" / "clean.png")
    for path in sorted((inputs / "photos").iterdir()):
        scene = model.open(path)
        assert len(scene.hands) == HAND_COUNTS.get(path.stem, 1), path.name
        if path.stem not in HAND_COUNTS:
            assert (scene.size, scene.hand().side) == ((480, 640), "right"), path.name
            assert np.linalg.norm((scene.hand().points - clean.hand().points)[:, :2], axis=1).max() < 0.03 * 640, (
                path.name
            )
        for index, hand in enumerate(scene.hands):
            assert difference(scene.render({index: preset("fist", hand)}), scene.photo).any(), path.name


def test_every_pose_file_gives_the_same_picture(model, inputs):
    scene = model.open(inputs / "photos" / "clean.png")
    pictures = {path.stem: scene.render(target_in(path)(scene, 0)) for path in (inputs / "poses").iterdir()}
    assert difference(pictures["points"], scene.photo).mean() > 2
    for name, picture in pictures.items():
        assert difference(picture, pictures["points"]).mean() < (0.5 if "missing" in name else 0.1), name


def test_every_bad_file_gets_a_sentence_and_no_output(inputs, tmp_path):
    for path in (inputs / "refuse").iterdir():
        photo, pose = (inputs / "photos" / "clean.png", path) if path.suffix == ".json" else (path, "fist")
        with pytest.raises(SystemExit, match=r"^[A-Z].*\.$"):
            main(["repose", str(photo), "--to", str(pose), "-o", str(tmp_path / "out.png")])
        assert not list(tmp_path.iterdir())
