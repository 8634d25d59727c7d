import numpy as np
import pytest
import torch

from gesturegan.hands.presets import preset
from gesturegan.training.losses import vgg_layers
from gesturegan.training.prepare import from_photos
from gesturegan.training.sources import HandPhoto


@pytest.fixture(scope="session")
def vgg():
    """Random weights of the real shape, so that the tests need no network."""
    torch.manual_seed(0)
    return {name: (2 * weights).half().numpy() for name, weights in vgg_layers().state_dict().items()}


@pytest.fixture(scope="session")
def shoot(scene):
    poses = [preset(name, scene.hand()) for name in ("open", "peace", "point", "love")]
    return [HandPhoto(np.asarray(scene.render(pose)), pose, "someone", "one shoot") for pose in poses]


@pytest.fixture(scope="session")
def pack(shoot, vgg, tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "pack.safetensors"
    from_photos(shoot, [shoot[0].pixels[:140]], vgg).packed().save(path)
    return path
