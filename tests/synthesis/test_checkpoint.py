import shutil

import numpy as np
import pytest
from PIL import Image

from gesturegan import GestureGAN, InputError
from gesturegan.hands.presets import PRESETS, preset
from gesturegan.networks.checkpoint import SHIPPED
from tests.support import ROOT


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def test_the_shipped_files_are_small_and_hold_no_pickle():
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".md", ".safetensors"}
    sizes = [path.stat().st_size for path in files]
    assert max(sizes) < 16e6 and sum(sizes) < 22e6
    assert sum(path.stat().st_size for path in (SHIPPED / "recognition").iterdir()) < 6e6


def test_there_is_a_thumbnail_for_each_preset():
    width, height = Image.open(ROOT / "gesturegan/web/static/presets.webp").size
    assert width == height * len(PRESETS)


def test_a_folder_gives_the_same_picture(folder, scene):
    target = preset("fist", scene.hand())
    copy = GestureGAN.from_pretrained(str(folder), device="cpu").open(scene.photo, scene.hands)
    assert np.array_equal(copy.render(target), scene.render(target))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("generator.safetensors", None, "no generator.safetensors"),
        ("generator.safetensors", b"rubbish", "damaged"),
        ("matte.safetensors", (SHIPPED / "plate.safetensors").read_bytes(), "damaged"),
        ("config.json", b"{", "damaged"),
        ("config.json", b'{"format_version": 99}', "Upgrade"),
    ],
    ids=range(5),
)
def test_a_bad_checkpoint_is_refused_and_never_replaced_by_random_weights(folder, name, content, cause):
    (folder / name).unlink()
    if content:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        GestureGAN.from_pretrained(folder)
