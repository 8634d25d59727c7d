"""Pairs of rendered hands. Each wears the skin of a photographed palm and back, and takes photographed poses."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from gesturegan.hands.articulation import FLEX, Articulation, rotation, unit
from gesturegan.hands.frame import HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.hands.presets import PRESETS, SIDE_ON, shape
from gesturegan.hands.skeleton import thumb_side, transform
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.training.rendering.mesh import Mesh, out_of_palm
from gesturegan.training.rendering.shading import illumination, rasterised, sampled, unshadowed
from gesturegan.training.task import choose

DRAWN_SIZE = 384
# Degrees about the forearm from palm-on, and how often: the photos are mostly of palms.
VIEWS, VIEW_SHARES = (0, 180, 90, -90), np.array([0.38, 0.5, 0.08, 0.04])
TURNS = 0.12
PRESET_POSES = 0.25
OPEN_FLEX = 0.85  # radians along any one finger


class Skin:
    """One side of an open hand, projected from its photo onto the mesh."""

    def __init__(self, mesh: Mesh, rgba: np.ndarray, joints: np.ndarray, tone: np.ndarray | None = None) -> None:
        colour, alpha = np.dsplit(rgba.astype(np.float32) / 255, [3])
        self.tone = (colour * alpha).sum((0, 1)) / alpha.sum() if tone is None else tone
        light = cv2.GaussianBlur(colour, (0, 0), 10) + 0.02
        # Most of the photo's own light is divided out, since the render brings its own.
        self.sharp = (
            colour / light * self.tone * (light / light[alpha[..., 0] > 0.5].mean(0)).mean(2, keepdims=True) ** 0.4
        )
        self.soft = cv2.GaussianBlur(self.sharp, (0, 0), 5)
        self.sharp = cv2.resize(self.sharp, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
        # Thin, so that no vertex lands on the outline.
        vertices, normals = mesh.posed(joints, girth=0.8)
        self.places = np.c_[vertices[:, :2], -normals[:, 2]]

    def colour(self, places: np.ndarray) -> np.ndarray:
        """Skin that the photo saw edge on would be streaks, so it takes the colour around."""
        squarely = np.clip(places[:, 2:] * 2.5 - 0.6, 0, 1)
        return sampled(self.sharp, places[:, :2]) * squarely + sampled(self.soft, places[:, :2]) * (1 - squarely)


class Studio:
    def __init__(self, cutouts: np.ndarray, joints: np.ndarray, weights: np.ndarray) -> None:
        """`cutouts` (N, 256, 256, 4) and `joints` are the photos', and `weights` say how far to favour each."""
        self.mesh, self.cutouts, self.joints = Mesh(), cutouts, joints.astype(float)
        self.hands = [Articulation.of(Pose(points, "right")) for points in joints]
        sides = np.array([thumb_side(points) for points in joints])
        is_open = np.array([is_spread(hand) for hand in self.hands])
        self.poses = weights * (sides > SIDE_ON)
        self.palms, self.backs = self.poses * is_open, weights * (sides < -SIDE_ON) * is_open

    @property
    def has_skins(self) -> bool:
        return bool(self.palms.any() and self.backs.any())

    def pair(self, rng: np.random.Generator, like_a_drag: bool) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Two cut-outs of one hand in one light, each with its joints."""
        front, behind = choose(rng, self.palms), choose(rng, self.backs)
        back = Skin(self.mesh, self.cutouts[behind], self.joints[behind])
        paler = 1 + rng.uniform(0, 0.35) * np.array([0.9, 1, 1.1], np.float32)
        skins = Skin(self.mesh, self.cutouts[front], self.joints[front], back.tone * paler), back
        light, ambient, girth = (
            unit(rng.normal([0, -0.3, -1], [0.6, 0.4, 0.1])),
            rng.uniform(0.5, 0.9),
            rng.uniform(1.05, 1.3),
        )
        for hand in self.two_poses(rng, self.hands[front], like_a_drag):
            # The label keeps the detector's depths, which are all that the generator is given in use.
            solid = out_of_palm(hand)
            frame = HandFrame.around(Pose(np.c_[solid[:, :2], hand.pose().points[:, 2]], "right"))
            yield self.drawn(transform(solid, frame.matrix), skins, light, ambient, girth), frame.joints

    def two_poses(self, rng: np.random.Generator, own: Articulation, like_a_drag: bool) -> list[Articulation]:
        """A drag of one finger, or else a whole new pose, now and then seen from another side."""
        hands, view = [], random_view(rng)
        for _ in range(2):
            model = shape(rng.choice(PRESETS)) if rng.random() < PRESET_POSES else self.hands[choose(rng, self.poses)]
            yaw, pitch = np.radians(rng.normal([random_view(rng) if rng.random() < TURNS else view, 0], [10, 8]))
            axes = rotation([1, 0, 0], pitch) @ rotation([0, 1, 0], yaw) @ self.mesh.rest.axes
            hands.append(replace(own, axes=axes, angles=model.angles, lengths=model.lengths))
        if like_a_drag:
            first, second = hands
            first = replace(first, angles=own.angles, lengths=own.lengths) if rng.random() < 0.4 else first
            angles, lengths, finger = first.angles.copy(), first.lengths.copy(), rng.integers(5)
            angles[finger], lengths[finger] = second.angles[finger], second.lengths[finger]
            return [first, replace(first, angles=angles, lengths=lengths)]
        return hands

    def drawn(
        self, joints: np.ndarray, skins: tuple[Skin, Skin], light: np.ndarray, ambient: float, girth: float
    ) -> np.ndarray:
        vertices, normals = self.mesh.posed(joints, girth)
        values = np.hstack([vertices, normals, *(skin.places for skin in skins)])
        covered, values = rasterised(vertices, self.mesh.faces, values, DRAWN_SIZE)
        points, normals, on_palm, on_back = np.hsplit(values, 4)
        palm_share = np.clip(on_palm[:, 2:] - on_back[:, 2:] + 0.5, 0, 1)
        colour = skins[0].colour(on_palm) * palm_share + skins[1].colour(on_back) * (1 - palm_share)
        lit = unshadowed(vertices, self.mesh.faces, points, light)
        colour *= 1.1 * illumination(covered, points, unit(normals), lit, light, ambient)
        return as_cutout(covered, colour)


def as_cutout(covered: np.ndarray, colour: np.ndarray) -> np.ndarray:
    """RGBA bytes at the frame's size. As in a photo's cut-out, the colour runs on past the outline."""
    large = np.zeros((*covered.shape, 4), np.float32)
    large[covered] = np.c_[colour, np.ones(len(colour))]
    picture = np.asarray(cv2.resize(large, (HAND_SIZE, HAND_SIZE), interpolation=cv2.INTER_AREA), np.float32)
    spread = picture + 0.01 * cv2.blur(picture, (9, 9))
    cutout = np.dstack([spread[..., :3] / (spread[..., 3:] + 1e-9), cv2.GaussianBlur(picture[..., 3], (0, 0), 0.7)])
    return (cutout.clip(0, 1) * 255).round().astype(np.uint8)


def is_spread(hand: Articulation) -> bool:
    """Whether every finger is straight and the thumb is clear of the palm, so that a photo shows all of one side."""
    thumb_tip = (hand.pose().points[4] - hand.wrist) @ hand.axes[:, 0] / hand.size
    return bool(np.abs(hand.angles[1:, :, FLEX]).sum(1).max() < OPEN_FLEX and thumb_tip > 0.55)


def random_view(rng: np.random.Generator) -> float:
    return VIEWS[choose(rng, VIEW_SHARES)] + rng.normal(0, 14)
