import json

import pytest
from hypothesis import settings

from gesturegan import GestureGAN, Pose, Recognizer
from tests.support import EXAMPLES, SHARED, require

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model():
    return GestureGAN.from_pretrained(device="cpu")


@pytest.fixture(scope="session")
def drawn():
    """The poses that the examples were drawn in."""
    return {name: Pose(**pose) for name, pose in json.loads((EXAMPLES / "poses.json").read_text()).items()}


@pytest.fixture(scope="session")
def scene(model):
    return model.open(EXAMPLES / "open.jpg")


@pytest.fixture(scope="session")
def inputs():
    require((SHARED / "inputs").is_dir(), "needs the awkward inputs in ../shared")
    return SHARED / "inputs"


@pytest.fixture(scope="session")
def recognizer():
    return Recognizer()
