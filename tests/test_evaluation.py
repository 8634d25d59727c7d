import json
import shutil

import numpy as np
import pytest
import similaritymeasures
import timm
import torch
from PIL import Image

from gesturegan import Pose
from gesturegan.cli import main
from gesturegan.evaluation import metrics
from gesturegan.evaluation.frechet import frechet_distances
from gesturegan.hands.detector import find_hands, separation
from gesturegan.hands.presets import preset
from gesturegan.photos import read_photo
from tests.support import EXAMPLES


@pytest.fixture(scope="module")
def untrained():
    """The real architectures with random weights, so that the tests download nothing."""
    create = timm.create_model
    torch.manual_seed(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timm, "create_model", lambda name, pretrained: create(name, pretrained=False))
        # Random batch norms overflow Inception's activations, and a full-size FID takes seconds.
        patch.setitem(metrics.WEIGHTS, "is and fid", "resnet18.tv_in1k")
        patch.setattr(metrics.Given, "num_features", 512)
        yield
    metrics.classifier.cache_clear()
    metrics.perceptual_distance.cache_clear()


@pytest.mark.parametrize("length", [1, 2, 3, 40])
def test_the_frechet_distance_matches_an_independent_implementation(length):
    first, second = np.random.default_rng(length).normal(size=(2, 20, length))
    expected = [
        similaritymeasures.frechet_dist(one[:, None], other[:, None]) for one, other in zip(first, second, strict=True)
    ]
    assert np.allclose(frechet_distances(first, second), expected)


def test_metrics_pairs_files_by_name(untrained, tmp_path, capsys):
    for name in ("open", "peace"):
        pixels = np.minimum(read_photo(EXAMPLES / f"{name}.jpg")[::6, ::6], 240)
        for folder, file, picture in (("real", f"{name}.png", pixels), ("fake", f"{name}.bmp", pixels + 10)):
            (tmp_path / folder).mkdir(exist_ok=True)
            Image.fromarray(picture).save(tmp_path / folder / file)

    def figures(folder):
        main(["metrics", str(tmp_path / "real"), str(tmp_path / folder), "--json"])
        return json.loads(capsys.readouterr().out)

    same, brighter = figures("real"), figures("fake")
    assert (brighter["mse"], brighter["psnr"]) == pytest.approx((100, 28.13), abs=0.01)
    assert (same["mse"], same["lpips"], same["frd"], same["ssim"]) == pytest.approx((0, 0, 0, 1), abs=1e-5)
    assert brighter["frd"] > 1e-4 and brighter["lpips"] > 0 and brighter["fid"] > same["fid"] and brighter["is"] > 0.99
    (tmp_path / "fake" / "open.bmp").unlink()
    with pytest.raises(SystemExit, match="no partner"):
        figures("fake")


def test_evaluate_beats_the_unchanged_photo(untrained, scene, tmp_path):
    with (tmp_path / "manifest.jsonl").open("w") as manifest:
        for name in ("5", "V"):
            pose = preset(name, scene.hand())
            scene.render(pose).save(tmp_path / f"{name}.png")
            row = {
                "file": f"{name}.png",
                "gesture": name,
                "person": "p",
                "shoot": "s",
                "split": "test",
                "side": "right",
            }
            print(json.dumps(row | {"keypoints": pose.points.tolist()}), file=manifest)
    main(["evaluate", "--data", str(tmp_path), "-o", str(tmp_path / "report"), "--size", "64"])
    report = json.loads((tmp_path / "report" / "report.json").read_text())
    assert all(report["model"][name] < report["unchanged"][name] / 2 for name in ("mse", "keypoint_error"))
    assert report["gesture_pairs"]["gestures"] == ["5", "V"] and report["gesture_pairs"]["mse"][0][0] is None
    assert {path.name for path in (tmp_path / "report").iterdir()} == {"report.json", "sheet.jpg", "gesture-pairs.png"}


def test_augment_makes_every_hand_show_every_gesture(scene, tmp_path):
    for name in ("open", "peace"):
        (tmp_path / "few" / name).mkdir(parents=True)
        shutil.copy(EXAMPLES / f"{name}.jpg", tmp_path / "few" / name)
    main(["augment", str(tmp_path / "few"), "-o", str(tmp_path / "many"), "--each", "1"])
    rows = [json.loads(line) for line in (tmp_path / "many" / "manifest.jsonl").read_text().splitlines()]
    assert sorted((row["gesture"], row["side"]) for row in rows) == [
        (name, side) for name in ("open", "peace") for side in ("left", "right")
    ]
    for row in rows:
        seen = find_hands(read_photo(tmp_path / "many" / row["file"]))[0]
        assert row["file"].startswith(row["gesture"])
        assert separation(Pose(row["keypoints"]), seen) < 0.1 and separation(preset(row["gesture"], seen), seen) < 0.15
