import json

import cv2
import numpy as np
import pytest
from PIL import Image

from gesturegan import InputError
from gesturegan.hands.frame import HandFrame
from gesturegan.hands.presets import preset
from gesturegan.synthesis.guide import Capsules
from gesturegan.training import prepare, sources
from gesturegan.training.cache import load_data
from gesturegan.training.data import TrainingData
from gesturegan.training.seed_mattes import GOOD_SEED, misfit
from gesturegan.training.settings import Settings
from gesturegan.videos import write_animation


@pytest.fixture(autouse=True)
def offline(monkeypatch, vgg):
    monkeypatch.setattr(prepare, "download_vgg", lambda: vgg)


def test_plain_folders_are_searched_once_and_again_when_they_change(shoot, tmp_path, monkeypatch):
    one, two = (tmp_path / "data" / name for name in ("first", "second"))
    one.mkdir(parents=True)
    two.mkdir()
    pictures = [Image.fromarray(photo.pixels) for photo in shoot]
    pictures[0].save(one / "1.JPG")
    pictures[1].save(one / "2.png")
    (one / "broken.jpg").write_text("not a photo")
    with (two / "clip.mp4").open("wb") as file:
        write_animation(pictures[:3], file, ".mp4", 6)
    settings = Settings(tmp_path / "data", tmp_path / "run")
    assert load_data(settings).shoots.tolist() == [0, 0, 1, 1, 1]

    with monkeypatch.context() as patch:
        patch.delattr(sources, "find_hands")
        assert len(load_data(settings).crops) == 5
    pictures[2].save(one / "3.png")
    assert len(load_data(settings).crops) == 6


def write_manifest(folder, shoot, splits, **changes):
    folder.mkdir()
    with (folder / "manifest.jsonl").open("w", encoding="utf-8-sig", newline="\r\n") as file:
        for photo, split in zip(shoot, splits, strict=False):
            Image.fromarray(photo.pixels).save(folder / f"{split}.jpg")
            row = {"file": f"{split}.jpg", "person": "p", "shoot": "s", "split": split, "side": "right"}
            print(json.dumps(row | {"keypoints": photo.pose.points.tolist()} | changes), file=file)
    return Settings(folder, folder.parent / "run")


def test_only_a_manifests_train_split_is_used(shoot, tmp_path):
    assert len(load_data(write_manifest(tmp_path / "data", shoot, ["val", "train", "test"])).crops) == 1


def test_a_bad_manifest_line_is_named(shoot, tmp_path):
    with pytest.raises(InputError, match=r"Line 2 .* has 3"):
        load_data(write_manifest(tmp_path / "data", shoot, ["val", "train"], keypoints=[[0, 0, 0]] * 3))


def test_a_pack_drops_photos_to_keep_under_its_limit(shoot, vgg, tmp_path):
    data, limit = prepare.from_photos(shoot * 6, [], vgg), 3_530_000
    data.packed(limit).save(tmp_path / "pack")
    packed = TrainingData.load(tmp_path / "pack")
    assert (tmp_path / "pack").stat().st_size < limit
    assert 0 < len(packed.crops) == len(packed.joints) < len(data.crops)
    assert all(np.array_equal(packed.vgg[name], vgg[name]) for name in vgg)


def test_a_seed_matte_with_background_between_the_fingers_is_not_trusted(scene):
    capsules = Capsules(HandFrame.around(preset("4", scene.hand())).joints)
    exact = (capsules.distance[0] < 0).float().numpy()
    webbed = cv2.morphologyEx(exact, cv2.MORPH_CLOSE, np.ones((1, 9)))
    assert misfit(exact, capsules) < GOOD_SEED < misfit(webbed, capsules)
