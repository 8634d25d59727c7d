"""Putting edited hands into the photo, at the size of the view."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import pairwise, product

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.hands.frame import CORNERS
from gesturegan.hands.skeleton import inverse, transform
from gesturegan.synthesis.edit import Edit
from gesturegan.synthesis.layer import to_pixels, to_tensor
from gesturegan.synthesis.painter import Painter, fetch
from gesturegan.synthesis.view import Pyramid, View

Tile = tuple[slice, slice]
TILE = 384  # keeps the float maps of a large photo in the processor's cache
FEW_TILES = 9  # a drag frame has no more
BEND_SAMPLES = 48  # across a tile; the bend is smooth, so the rest are interpolated


def tiles(view: View, points: np.ndarray) -> list[Tile]:
    """The parts of the view around `points` of the photo."""
    if not len(points):
        return []
    corners = transform(points, inverse(view.to_photo))
    low, high = (np.clip(corner, 0, view.size).astype(int) for corner in (corners.min(0) - 1, corners.max(0) + 2))
    columns, rows = (
        np.linspace(start, end, -((start - end) // TILE) + 1).astype(int).tolist()
        for start, end in zip(low, high, strict=True)
    )
    return [
        np.s_[top:bottom, left:right] for (top, bottom), (left, right) in product(pairwise(rows), pairwise(columns))
    ]


def places_of(view: View, tile: Tile, device: torch.device) -> Tensor:
    """(2, H, W): where a tile's pixels lie in the photo."""
    x, y = (
        torch.arange(part.start, part.stop, device=device) * view.to_photo[axis, axis] + view.to_photo[axis, 2]
        for axis, part in enumerate(tile[::-1])
    )
    return torch.stack(torch.meshgrid(x, y, indexing="xy"))


def bend_offsets(edit: Edit, places: Tensor) -> tuple[Tensor, ...] | None:
    """`Bend.offsets`, or None where the bend does not reach."""
    if not edit.bend:
        return None
    low, high = edit.bend.corners()
    if (places[:, -1, -1].cpu().numpy() < low).any() or (places[:, 0, 0].cpu().numpy() > high).any():
        return None
    few = F.interpolate(
        places[None], [min(BEND_SAMPLES, side) for side in places.shape[1:]], mode="bilinear", align_corners=True
    )
    offsets = torch.cat(edit.bend.offsets(few[0]))
    return F.interpolate(offsets[None], places.shape[1:], mode="bilinear", align_corners=True)[0].split(2)


def paint(picture: Tensor, colour_at: Callable[[Tensor], Tensor], places: Tensor, opacity: Tensor) -> None:
    """Blend a colour into the picture. Colours are costly, so only the box where one shows is read."""
    left, top, width, height = cv2.boundingRect(np.uint8(1) * (opacity[0].cpu().numpy() > 0))
    if width:
        box = np.s_[:, top : top + height, left : left + width]
        picture[box].lerp_(colour_at(places[box].contiguous()), opacity[box])


def compose(photo: Pyramid, view: View, edits: list[Edit]) -> np.ndarray:
    """The view's RGB pixels with the edits in them. Later edits lie on top."""
    canvas = photo.show(view).copy()
    if not edits:
        return canvas
    painters, device = [Painter(edit, photo, view) for edit in edits], edits[0].alpha.device

    @torch.inference_mode()  # each thread has its own mode
    def fill(tile: Tile) -> None:
        canvas[tile] = painted(canvas[tile], places_of(view, tile, device), painters)

    parts = tiles(view, np.vstack([painter.changes() for painter in painters]))
    if device.type == "cpu" and len(parts) > FEW_TILES:
        # A tile's steps are too small for torch to share among cores, so whole tiles are shared.
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(fill, parts))
    else:
        for tile in parts:
            fill(tile)
    return canvas


def painted(pixels: np.ndarray, places: Tensor, painters: list[Painter]) -> np.ndarray:
    """One tile's pixels with the edits in them."""
    kept, photo, step = to_tensor(pixels).to(places.device), painters[0].photo, painters[0].step
    bends = [bend_offsets(painter.edit, places) for painter in painters]
    origins = sum((bend[0] for bend in bends if bend), places)
    if any(bends):
        bent = (origins - places).abs_().sum(0, keepdim=True).mul_(4 / step).clamp_(max=1)
        paint(kept, partial(fetch, photo, step=step), origins, bent)

    # Every plate goes down before any hand, so that erasing one hand never cuts into another's new fingers.
    layers: list[tuple] = [(painter.plate, origins, *painter.old_masks(origins)) for painter in painters]
    for painter, bend in zip(painters, bends, strict=True):
        at = places + bend[1] if bend else places
        layers.append((painter.hand, at, *painter.new_masks(at)))
    changed = reduce(torch.maximum, [layer[-1] for layer in layers])
    picture, shows = kept.clone(), changed.sign()
    for colour_at, at, opacity, _ in layers:
        paint(picture, colour_at, at, opacity.mul_(shows))
    return to_pixels(kept.lerp_(picture, changed))


def coverage(photo: Pyramid, view: View, edits: list[Edit]) -> np.ndarray:
    """The alpha (H, W) of the edited hands, as bytes."""
    canvas = np.zeros(view.size[::-1], np.uint8)
    for edit in edits:
        painter = Painter(edit, photo, view)
        for tile in tiles(view, transform(CORNERS, inverse(edit.frame.matrix))):
            places = places_of(view, tile, edit.alpha.device)
            bend = bend_offsets(edit, places)
            alpha, _ = painter.new_masks(places + bend[1] if bend else places)
            canvas[tile] = np.maximum(canvas[tile], to_pixels(alpha)[..., 0])
    return canvas
