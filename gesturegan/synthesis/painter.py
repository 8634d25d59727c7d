"""Reading an edit's maps at the pixels of one view."""

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.skeleton import inverse, transform
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.edit import Edit
from gesturegan.synthesis.filters import blur
from gesturegan.synthesis.guide import pull
from gesturegan.synthesis.layer import to_tensor
from gesturegan.synthesis.texture import resized
from gesturegan.synthesis.view import Pyramid, View

GRAIN_FROM = 3  # the zoom past which drawn skin would look waxy


def apply(matrix: np.ndarray, places: Tensor) -> Tensor:
    """Transform `places` (2, H, W)."""
    terms = places.new_tensor(matrix[:2])
    return torch.addmm(terms[:, 2:], terms[:, :2], places.flatten(1)).view(places.shape)


def fetch(photo: Pyramid, places: Tensor, step: float) -> Tensor:
    return to_tensor(photo.fetch(places.cpu().numpy(), step)).to(places.device)


class Painter:
    """An edit's maps, filtered for one view. Places are (2, H, W), in photo pixels."""

    def __init__(self, edit: Edit, photo: Pyramid, view: View) -> None:
        self.edit, self.photo, self.step = edit, photo, view.step
        self.zoom = edit.frame.span / HAND_SIZE / view.step  # view pixels to a frame pixel
        self.old = self.resampled(edit.hole, edit.vacated)
        # Enlarged, an outline is made crisp again, which would show every pixel's step were it not smoothed first.
        # It is also drawn in a little, since the colour right at the edge was never trained.
        alpha = blur(edit.alpha, 0.9) if self.zoom > 1.5 else edit.alpha
        # A drag frame's is as crisp as the full-size one, as far as its own pixels can show.
        crispness = float(np.clip(self.zoom * min(0.8 * view.step, 2), 1.15, 7))
        self.shape = self.resampled((alpha - 0.5 - 0.01 * crispness) * crispness + 0.5, edit.covered)
        self.colour = self.resampled(edit.base, edit.lent, edit.flow)
        # Nothing lies outside the frame, where `pull` repeats the border.
        for masks in (self.old, self.shape):
            masks[:, [0, -1]] = masks[:, :, [0, -1]] = 0

    def resampled(self, *maps: Tensor) -> Tensor:
        if self.zoom >= 0.7:
            return torch.cat(maps)
        size = max(4, round(1.3 * HAND_SIZE * self.zoom))
        return F.interpolate(torch.cat(maps)[None].cpu(), size, mode="bilinear", antialias=True)[0].to(maps[0].device)

    def changes(self) -> np.ndarray:
        """Points in the photo whose bounding box holds all that the edit changes."""
        outlines = [outline(self.old[1], self.edit.source.frame), outline(self.shape[1], self.edit.frame)]
        return np.vstack([*outlines, *([self.edit.bend.corners()] if self.edit.bend else [])])

    def old_masks(self, places: Tensor) -> tuple[Tensor, ...]:
        """How much of the plate shows, and how much of the old hand is given up."""
        return pull(self.old, apply(self.edit.source.frame.matrix, places)).split(1)

    def new_masks(self, places: Tensor) -> tuple[Tensor, ...]:
        """The new hand's alpha, and how much of the photo gives way to it."""
        return pull(self.shape, apply(self.edit.frame.matrix, places)).clamp_(0, 1).split(1)

    def plate(self, places: Tensor) -> Tensor:
        source = self.edit.source
        return fetch(source.plate, apply(source.to_plate, places), self.step * np.hypot(*source.to_plate[0, :2]))

    def hand(self, places: Tensor) -> Tensor:
        base, lent, flow = pull(self.colour, apply(self.edit.frame.matrix, places)).split([3, 1, 2])
        if self.zoom > GRAIN_FROM:
            base.addcmul_(base, self.grain(places) * (1 - lent))
        return base.addcmul_(lent, fetch(self.photo, apply(inverse(self.edit.source.frame.matrix), flow), self.step))

    def grain(self, places: Tensor) -> Tensor:
        tile = self.edit.source.grain
        tile = resized(tile, max(2, round(len(tile) / self.step)))
        x, y = ((places / self.step).int() % len(tile)).cpu().numpy()
        return torch.from_numpy(tile.take(y * len(tile) + x)).to(places.device)


def outline(mask: Tensor, frame: HandFrame) -> np.ndarray:
    """Points in the photo around the part of a mask (H, W) that is not zero."""
    grown = cv2.dilate((mask > 0).byte().cpu().numpy(), np.ones((3, 3), np.uint8))
    contours, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    points = np.vstack([np.zeros((0, 2)), *(contour[:, 0] for contour in contours)])
    return transform(points, inverse(frame_to_pixels(len(mask)) @ frame.matrix))
