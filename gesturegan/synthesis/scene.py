"""An opened photo."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from PIL import Image

from gesturegan.errors import InputError
from gesturegan.hands.pose import Pose
from gesturegan.networks.lifter import Lifter
from gesturegan.synthesis.depth import following, whole
from gesturegan.synthesis.edit import travel
from gesturegan.synthesis.view import Pyramid, View

Targets = Pose | Mapping[int, Pose]


class Renderer(Protocol):
    """A kind of model. A move is a hand as `prepare` made it, which has a `pose`, and the pose to give it."""

    lifter: Lifter

    def prepare(self, photo: np.ndarray, pose: Pose) -> Any: ...
    def draw(self, photo: Pyramid, view: View, moves: Sequence[tuple[Any, Pose]]) -> np.ndarray: ...
    def cut_out(self, photo: Pyramid, view: View, moves: Sequence[tuple[Any, Pose]]) -> np.ndarray: ...


class Scene:
    """A photo and its hands, ready to be rendered in any pose. `GestureGAN.open` makes one."""

    def __init__(self, renderer: Renderer, photo: np.ndarray, hands: Sequence[Pose]) -> None:
        self._renderer = renderer
        self._pyramid = Pyramid(photo)
        self._sources = [renderer.prepare(photo, self.lifted(hand)) for hand in hands]

    @property
    def hands(self) -> list[Pose]:
        return [source.pose for source in self._sources]

    @property
    def photo(self) -> np.ndarray:
        """The upright sRGB pixels (H, W, 3), read-only."""
        return self._pyramid.levels[0]

    @property
    def size(self) -> tuple[int, int]:
        return self.photo.shape[1], self.photo.shape[0]

    def hand(self, hand: int = 0) -> Pose:
        """One of `hands`, or an error that says why there is no such hand."""
        if not self._sources:
            raise InputError("No hand was found in the photo.")
        if hand not in range(len(self._sources)):
            raise InputError(
                f"The photo has no hand {hand}. Its hands are numbered from 0 to {len(self._sources) - 1}."
            )
        return self._sources[hand].pose

    def with_hands(self, hands: Sequence[Pose]) -> "Scene":
        """The same photo with corrected keypoints. Only the hands that differ are prepared again."""
        scene, ready = copy.copy(self), {source.pose: source for source in self._sources}
        scene._sources = [ready.get(hand) or self._renderer.prepare(self.photo, self.lifted(hand)) for hand in hands]
        return scene

    def lifted(self, pose: Pose, after: Pose | None = None) -> Pose:
        """The pose with a side and a depth. What it lacks continues from `after`, or is guessed from its shape."""
        return following(self._renderer.lifter, pose, after) if after else whole(self._renderer.lifter, pose)

    def with_depth(self, target: Pose, hand: int = 0) -> Pose:
        """The target as it will be rendered for that hand, its side and depth continuing the hand's."""
        if not isinstance(target, Pose):
            raise TypeError(f"A target must be a Pose, not {type(target).__name__}.")
        return self.lifted(target, after=self.hand(hand))

    @torch.inference_mode()
    def render(
        self, target: Targets, *, max_side: int | None = None, region: Sequence[float] | None = None
    ) -> Image.Image:
        """The photo with its first hand in the pose `target`, or with several, given as `{hand's index: pose}`.

        `region` (left, top, right, bottom) renders only that part. `max_side` scales the result down to fit.
        """
        view = View.of(self.size, region, max_side)
        moves = [(source, pose) for source, pose in self._moves(target) if travel(source.pose, pose).max() > 1e-4]
        return Image.fromarray(self._renderer.draw(self._pyramid, view, moves))

    @torch.inference_mode()
    def cut_out(self, target: Targets) -> Image.Image:
        """The re-posed hands alone: RGBA of the photo's size, fading out at the wrist."""
        return Image.fromarray(
            self._renderer.cut_out(self._pyramid, View.of(self.size, None, None), self._moves(target))
        )

    def _moves(self, target: Targets) -> list[tuple[Any, Pose]]:
        """From back to front: hands come largest first, and the largest is most likely in front."""
        targets = target if isinstance(target, Mapping) else {0: target}
        poses = {hand: self.with_depth(pose, hand) for hand, pose in targets.items()}
        return [(self._sources[hand], poses[hand]) for hand in sorted(poses, reverse=True)]
