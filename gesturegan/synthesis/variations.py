"""Making many labelled photos from a few."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from gesturegan.hands.articulation import Articulation
from gesturegan.hands.pose import Pose
from gesturegan.hands.presets import fit
from gesturegan.hands.skeleton import palm_direction
from gesturegan.hands.wrist import placed, within_reach
from gesturegan.synthesis.scene import Scene

FLEX_AND_SWING = np.radians([5, 2.5])  # how much each joint strays from the examples
TURN = np.radians(6)


def varied(examples: Sequence[Pose], hand: Pose, rng: np.random.Generator) -> Pose:
    """A pose for `hand` that lies between two examples of a gesture, points as they do, and is a little different."""
    first, second = (examples[index] for index in rng.integers(len(examples), size=2))
    one, other = (Articulation.of(fit(example, hand)) for example in (first, second))
    between = one.towards(other, rng.random())
    pose = replace(between, angles=between.angles + rng.normal(0, FLEX_AND_SWING, (5, 3, 2))).pose()
    # Direction can be all that tells two gestures apart. The other hand makes the mirror image.
    heading = palm_direction(first.points) if first.side == hand.side else -palm_direction(first.points).conjugate()
    return within_reach(placed(pose, turn=np.angle(heading / palm_direction(pose.points)) + rng.normal(0, TURN)), hand)


def variations(
    scene: Scene, gestures: Mapping[str, Sequence[Pose]], each: int, rng: np.random.Generator
) -> Iterator[tuple[str, Pose, Image.Image]]:
    """The scene's hand making every gesture, `each` times."""
    for label, examples in gestures.items():
        for _ in range(each):
            pose = varied(examples, scene.hand(), rng)
            yield label, pose, scene.render(pose)
