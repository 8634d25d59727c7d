import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st
from PIL import Image

from gesturegan import Pose
from gesturegan.hands.presets import PRESETS, shape
from gesturegan.hands.wrist import mirrored, placed
from gesturegan.videos import write_animation

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "assets" / "examples"
SHARED = ROOT.parent / "shared"


def require(present, reason):
    """Skip where something optional is missing, except in CI, which must run everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def hand_at(name="5", wrist=300 + 500j, turn=0.0, palm=150.0, left=False):
    pose = placed(shape(name).pose(), wrist, turn, palm)
    return mirrored(pose) if left else pose


hands = st.builds(
    hand_at,
    st.sampled_from(PRESETS),
    st.complex_numbers(max_magnitude=3000),
    st.floats(-np.pi, np.pi),
    st.floats(20, 1500),
    st.booleans(),
)


def moved(pose, joints, offset):
    points = pose.points[:, :2].copy()
    points[joints] += offset
    return Pose(points)


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float))


def write_video(frames, path, per_second=30):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_animation(map(Image.fromarray, frames), file, ".mp4", per_second)
    return path
