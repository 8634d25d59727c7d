"""Moving a scene's hands through a list of poses."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from PIL import Image

from gesturegan.errors import InputError
from gesturegan.hands.articulation import Articulation
from gesturegan.hands.pose import Pose
from gesturegan.synthesis.scene import Scene

FRAMES_PER_SECOND = 20
MOVE_FRAMES, HOLD_FRAMES = 8, 13  # held for long enough that the recognizer types a letter
MAX_POSES = 48
MAX_SIDE = 720


def frame_count(poses: int) -> int:
    return (poses + 1) * (MOVE_FRAMES + HOLD_FRAMES)


def animate(scene: Scene, keys: Sequence[Mapping[int, Pose]], max_side: int = MAX_SIDE) -> Iterator[Image.Image]:
    """Frames from the photo's own pose, through each of `keys` (`{hand's index: pose}`), and back."""
    if not 1 <= len(keys) <= MAX_POSES:
        raise InputError(f"An animation takes from 1 to {MAX_POSES} poses.")
    rest = dict(enumerate(scene.hands))
    stops = [rest, *(rest | {hand: scene.with_depth(pose, hand) for hand, pose in key.items()} for key in keys), rest]
    for start, end in pairwise(stops):
        yield from [scene.render(start, max_side=max_side)] * HOLD_FRAMES
        for frame in range(1, MOVE_FRAMES + 1):
            share = frame / (MOVE_FRAMES + 1)
            eased = share * share * (3 - 2 * share)
            poses = {
                hand: Articulation.of(start[hand]).towards(Articulation.of(end[hand]), eased).pose() for hand in rest
            }
            yield scene.render(poses, max_side=max_side)
