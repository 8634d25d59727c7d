"""Rendering with the layered model."""

from collections.abc import Sequence

import numpy as np

from gesturegan.hands.pose import Pose
from gesturegan.networks.checkpoint import Networks
from gesturegan.synthesis.compose import compose, coverage
from gesturegan.synthesis.edit import Edit
from gesturegan.synthesis.source import SourceHand
from gesturegan.synthesis.view import Pyramid, View

Moves = Sequence[tuple[SourceHand, Pose]]


class Layered:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.lifter = networks, networks.lifter

    def prepare(self, photo: np.ndarray, pose: Pose) -> SourceHand:
        return SourceHand(self.networks, photo, pose)

    def draw(self, photo: Pyramid, view: View, moves: Moves) -> np.ndarray:
        return compose(photo, view, [Edit(self.networks.generator, *move) for move in moves])

    def cut_out(self, photo: Pyramid, view: View, moves: Moves) -> np.ndarray:
        edits = [Edit(self.networks.generator, *move) for move in moves]
        alpha = coverage(photo, view, edits)[..., None]
        # Black under the transparent pixels, so that the background is not shared by accident.
        return np.dstack([compose(photo, view, edits) * (alpha > 0), alpha])
