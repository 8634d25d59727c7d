import numpy as np
import pytest

from gesturegan.hands.articulation import Articulation
from gesturegan.hands.presets import preset
from tests.support import write_video


@pytest.fixture(scope="package")
def closing(scene):
    """Frames of a hand that rests open, closes into a fist in a third of a second, and rests again."""
    start, end = (Articulation.of(preset(name, scene.hand())) for name in ("open", "fist"))
    frames = [np.array(scene.render(start.towards(end, share).pose(), max_side=360)) for share in np.linspace(0, 1, 10)]
    return frames[:1] * 15 + frames + frames[-1:] * 25


@pytest.fixture(scope="package")
def closing_video(closing, tmp_path_factory):
    return write_video(closing, tmp_path_factory.mktemp("video") / "closing.mp4")
