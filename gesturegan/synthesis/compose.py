"""Putting edited hands into the photo, at the size of the view."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.hands.frame import CORNERS, frame_to_pixels
from gesturegan.hands.skeleton import transform
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.edit import Edit
from gesturegan.synthesis.filters import blur
from gesturegan.synthesis.guide import pull
from gesturegan.synthesis.layer import to_pixels, to_tensor
from gesturegan.synthesis.view import Pyramid, View

TILE = 384  # keeps the float maps of a large photo in the processor's cache


def apply(matrix: np.ndarray, places: Tensor) -> Tensor:
    """Transform `places` (2, H, W)."""
    terms = places.new_tensor(matrix[:2])
    return torch.addmm(terms[:, 2:], terms[:, :2], places.flatten(1)).view(places.shape)


class Painter:
    """An edit's maps, filtered for one view and read at places in the photo."""

    def __init__(self, edit: Edit, photo: Pyramid, view: View) -> None:
        self.edit, self.photo, self.step = edit, photo, view.step
        self.zoom = edit.frame.span / HAND_SIZE / view.step  # view pixels to a frame pixel
        self.old = self.resampled(torch.cat([edit.source.plate, edit.source.hole, edit.vacated]))
        # Enlarged, an outline is made crisp again, which would show every pixel's step were it not smoothed first.
        alpha = blur(edit.alpha, 0.9) if self.zoom > 1.5 else edit.alpha
        self.new = self.resampled(torch.cat([edit.base, edit.lent, edit.flow, alpha, edit.covered]))

    def resampled(self, maps: Tensor) -> Tensor:
        if self.zoom < 0.7:
            return F.interpolate(
                maps[None], size=max(4, round(1.3 * HAND_SIZE * self.zoom)), mode="bilinear", antialias=True
            )[0]
        return maps

    def corners(self) -> Iterator[np.ndarray]:
        """Points in the photo whose bounding box holds all that the edit changes."""
        for mask, frame in ((self.edit.vacated, self.edit.source.frame), (self.edit.covered, self.edit.frame)):
            points = cv2.findNonZero((mask[0] > 0).byte().cpu().numpy())
            if points is not None:
                hull = cv2.convexHull(points)[:, 0]
                yield transform(hull, np.linalg.inv(frame_to_pixels(HAND_SIZE) @ frame.matrix))
        if self.edit.bend:
            yield self.edit.bend.corners()

    def behind(self, places: Tensor) -> tuple[Tensor, ...]:
        """The plate, how much of it shows, and how much of the old hand is given up."""
        return pull(self.old, apply(self.edit.source.frame.matrix, places)).split([3, 1, 1])

    def hand(self, places: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The new hand's colour and alpha, and how much of the photo gives way to it."""
        base, lent, flow, alpha, covered = pull(self.new, apply(self.edit.frame.matrix, places)).split([3, 1, 2, 1, 1])
        own = fetch(self.photo, apply(np.linalg.inv(self.edit.source.frame.matrix), flow), self.step)
        crispness = float(np.clip(self.zoom * 0.8, 1.15, 5))
        return torch.addcmul(base, lent, own), alpha.sub(0.5).mul_(crispness).add_(0.5).clamp_(0, 1), covered


def fetch(photo: Pyramid, places: Tensor, step: float) -> Tensor:
    return to_tensor(photo.fetch(places.cpu().numpy(), step)).to(places.device)


def tiles(
    painters: list[Painter], view: View, points: list[np.ndarray]
) -> Iterator[tuple[tuple[slice, slice], Tensor]]:
    """The parts of the view around `points`, each with its pixels' places in the photo."""
    if not points:
        return
    corners, margin = (
        transform(np.vstack(points), np.linalg.inv(view.to_photo)),
        max(painter.zoom for painter in painters) + 2,
    )
    low = np.clip(corners.min(0) - margin, 0, view.size).astype(int)
    high = np.clip(corners.max(0) + margin + 1, 0, view.size).astype(int)
    columns, rows = (
        np.linspace(start, end, -((start - end) // TILE) + 1).astype(int).tolist()
        for start, end in zip(low, high, strict=True)
    )
    device = painters[0].new.device
    for top, bottom in pairwise(rows):
        for left, right in pairwise(columns):
            x, y = (
                torch.arange(start, end, dtype=torch.float32, device=device)
                for start, end in ((left, right), (top, bottom))
            )
            yield np.s_[top:bottom, left:right], apply(view.to_photo, torch.stack(torch.meshgrid(x, y, indexing="xy")))


def compose(photo: Pyramid, view: View, edits: list[Edit]) -> np.ndarray:
    """The view's RGB pixels with the edits in them. Later edits lie on top."""
    canvas = photo.show(view).copy()
    painters = [Painter(edit, photo, view) for edit in edits]
    for tile, places in tiles(painters, view, [corners for painter in painters for corners in painter.corners()]):
        kept, origins = to_tensor(canvas[tile]).to(places.device), places
        if offsets := [edit.bend.offsets(places) for edit in edits if edit.bend]:
            offset = torch.stack(offsets).sum(0)
            origins = places + offset
            kept = torch.lerp(
                kept, fetch(photo, origins, view.step), offset.abs().sum(0).mul_(4 / view.step).clamp_(max=1)
            )
        picture, changed = kept, torch.zeros_like(kept[:1])
        for painter in painters:
            plate, hole, vacated = painter.behind(origins)
            picture, changed = torch.lerp(picture, plate, hole), torch.maximum(changed, vacated)
        for painter in painters:
            colour, alpha, covered = painter.hand(places)
            picture, changed = torch.lerp(picture, colour, alpha), torch.maximum(changed, covered)
        canvas[tile] = to_pixels(torch.lerp(kept, picture, changed))
    return canvas


def coverage(photo: Pyramid, view: View, edits: list[Edit]) -> np.ndarray:
    """The alpha (H, W) of the edited hands, as bytes."""
    canvas = np.zeros(view.size[::-1], np.uint8)
    for edit in edits:
        painter = Painter(edit, photo, view)
        for tile, places in tiles([painter], view, [transform(CORNERS, np.linalg.inv(edit.frame.matrix))]):
            inside = apply(edit.frame.matrix, places).abs().amax(0) < 1
            canvas[tile] = np.maximum(canvas[tile], to_pixels(painter.hand(places)[1] * inside)[..., 0])
    return canvas
