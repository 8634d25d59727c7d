import json

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

from gesturegan import GestureGAN, InputError
from gesturegan.cli import main
from gesturegan.hands.drawing import draw_condition
from gesturegan.hands.frame import HandFrame
from gesturegan.hands.presets import preset
from gesturegan.networks.checkpoint import PaperShape
from gesturegan.networks.paper import Pix2PixUNet
from gesturegan.training import loop, prepare
from gesturegan.training.cache import load_data
from gesturegan.training.pairing import gesture_pairs, is_held_out
from gesturegan.training.paper_task import FramePairs
from gesturegan.training.run import train
from gesturegan.training.settings import Recipe, Settings
from gesturegan.training.sources import hand_photos
from tests.support import difference, hand_at

SMALL = PaperShape(size=64, width=8, hand_crops=True)


def write_set(folder, shoot, person, name):
    for number in (1, 2, 10):
        for gesture, photo in enumerate(shoot[:2], start=1):
            (path := folder / f"{person}{number}" / f"G{gesture}" / name).parent.mkdir(parents=True)
            Image.fromarray(photo.pixels).save(path)
            Image.fromarray(photo.pixels).save(path.with_name("1-depth.png"))
            path.with_name("1-conf.bin").write_bytes(b"depth")
    return folder


@pytest.fixture
def ntu(shoot, vgg, tmp_path, monkeypatch):
    monkeypatch.setattr(prepare, "download_vgg", lambda: vgg)
    return write_set(tmp_path / "ntu", shoot, "P", "1.jpg")


@pytest.mark.parametrize(("person", "name"), [("P", "1.jpg"), ("S", "1-color.png")])
def test_ntu_and_senz3d_split_by_person_and_ignore_depth(shoot, tmp_path, person, name):
    write_set(tmp_path, shoot, person, name)
    assert [(photo.person, photo.gesture) for photo in hand_photos(tmp_path, "test")] == [("10", "G1"), ("10", "G2")]
    assert [photo.person for photo in hand_photos(tmp_path, "train")] == ["1", "1", "2", "2"]


def test_confidences_come_from_openpose_files(ntu, shoot, tmp_path):
    values = np.c_[shoot[0].pose.points[:, :2], np.full(21, 0.5)].ravel().tolist()
    (ntu / "P1/G1/1_keypoints.json").write_text(json.dumps({"people": [{"hand_right_keypoints_2d": values}]}))
    data = load_data(Settings(ntu, tmp_path / "run", paper=Recipe()))
    assert data.whole_frames and data.confidences.mean(1).tolist() == [0.5, 1, 1, 1]
    assert np.allclose(data.joints[0, :, :2], (shoot[0].pose.points[:, :2] + 0.5) / [300, 360] - 1, atol=1e-5)


def test_the_four_conditionings():
    joints, confidences = HandFrame.around(hand_at()).joints, np.where(np.arange(21) == 8, 0.2, 1)
    tip, bone = (
        tuple(((point[1::-1] + 1) * 128 - 0.5).round().astype(int)) for point in (joints[8], joints[7:9].mean(0))
    )
    names = ["keypoints", "weighted-keypoints", "skeleton", "weighted-skeleton"]
    drawings = [draw_condition(joints, 256, name, confidences) for name in names]
    assert [(drawing[tip], drawing[bone]) for drawing in drawings] == [(255, 0), (51, 0), (255, 255), (51, 51)]
    assert (drawings[1] == 51).sum() == 49  # the pixels of a disc of radius 4


def test_pairs_differ_in_gesture_and_a_ninth_are_held_out():
    assert gesture_pairs([0, 0, 0, 1], np.array([5, 5, 6, 7])).tolist() == [[0, 2], [1, 2], [2, 0], [2, 1]]
    assert is_held_out(gesture_pairs(np.zeros(100), np.zeros(100))).mean() == pytest.approx(0.113, abs=0.015)


def test_a_flip_mirrors_photo_and_skeleton_together(pack, tmp_path):
    samples = FramePairs(load_data(Settings(pack, tmp_path)), Recipe(SMALL), 0)
    thumb_sides = set()
    for number in range(12):
        pictures, drawings = samples[number]
        is_skin = pictures[:, :1] > pictures[:, 2:]
        assert is_skin[drawings > 0.5].float().mean() > 0.97
        thumb_sides.add(bool(pictures[0, :, :, :8].mean() > pictures[0, :, :, -8:].mean()))
    assert thumb_sides == {True, False}


def test_the_full_size_u_net_is_the_papers():
    with torch.device("meta"):
        assert sum(weight.numel() for weight in Pix2PixUNet(6, 256, 64).parameters()) // 10**6 == 54


@pytest.mark.parametrize("removed", range(5))
def test_each_row_of_table_2(pack, tmp_path, monkeypatch, removed):
    monkeypatch.setattr(loop, "LOG_EVERY", 1)
    without = ("dual", "identity", "colour", "cycle")[:removed]
    (record,) = train(Settings(pack, tmp_path, batch_size=6, paper=Recipe(SMALL, epochs=1, without=without))).values()
    assert record.samples == 12  # one epoch: every ordered pair of four photos
    assert {"identity", "colour", "cycle"} & set(record.history[0]) == {"identity", "colour", "cycle"} - set(without)
    state = load_file(tmp_path / "generator-state.safetensors")
    assert any(name.startswith("discriminator1") for name in state) == (removed == 0)


def test_the_papers_recipe_learns_and_its_checkpoint_renders(ntu, scene, tmp_path):
    def error_after(steps):
        options = ["--preset", "paper", "--size", "64", "--width", "8", "--without", "identity", "--rate", "10"]
        main(
            [
                "train",
                "--data",
                str(ntu),
                "--out",
                str(tmp_path / "run"),
                "--steps",
                steps,
                "--batch-size",
                "2",
                *options,
            ]
        )
        opened = GestureGAN.from_pretrained(tmp_path / "run" / "checkpoint").open(scene.photo, scene.hands)
        return difference(opened.render(preset("peace", scene.hand())), Image.open(ntu / "P1/G2/1.jpg")).mean()

    assert 0.5 * error_after("1") > error_after("60")
    with pytest.raises(InputError, match="another kind"):
        train(Settings(ntu, tmp_path / "run", steps=1))
