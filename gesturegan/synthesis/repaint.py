"""Rendering with the paper's model, which repaints all of its frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from gesturegan.errors import InputError
from gesturegan.hands.drawing import draw_condition
from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import transform
from gesturegan.networks.checkpoint import PaperNetworks
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.layer import to_pixels, to_tensor
from gesturegan.synthesis.texture import resized
from gesturegan.synthesis.view import Pyramid, View


@dataclass(frozen=True)
class Framed:
    """The square that the paper's model sees: the whole photo, squeezed, or the hand frame."""

    pose: Pose
    matrix: np.ndarray  # from photo pixels to frame coordinates
    picture: np.ndarray

    @classmethod
    def of(cls, photo: np.ndarray, pose: Pose, hand_crops: bool) -> "Framed":
        if hand_crops:
            frame = HandFrame.around(pose)
            return cls(pose, frame.matrix, frame.crop(photo, HAND_SIZE))
        height, width = photo.shape[:2]
        matrix = np.array([[2 / width, 0, 1 / width - 1], [0, 2 / height, 1 / height - 1], [0, 0, 1]])
        return cls(pose, matrix, resized(photo, HAND_SIZE))


class Repainter:
    def __init__(self, networks: PaperNetworks) -> None:
        self.generator, self.lifter, self.shape = networks.generator, networks.lifter, networks.shape

    def prepare(self, photo: np.ndarray, pose: Pose) -> Framed:
        return Framed.of(photo, pose, self.shape.hand_crops)

    def draw(self, photo: Pyramid, view: View, moves: Sequence[tuple[Framed, Pose]]) -> np.ndarray:
        if len(moves) > 1:
            raise InputError("A model of the paper's kind moves one hand at a time.")
        canvas, size = photo.show(view).copy(), self.shape.size
        for source, target in moves:
            drawing = draw_condition(transform(target.points, source.matrix), size, self.shape.conditioning)
            device = next(self.generator.parameters()).device
            inputs = (2 * to_tensor(pixels)[None].to(device) - 1 for pixels in (resized(source.picture, size), drawing))
            painted = to_pixels((self.generator(*inputs)[0] + 1) / 2)
            to_painted, flags = (frame_to_pixels(size) @ source.matrix @ view.to_photo)[:2], cv2.WARP_INVERSE_MAP
            inside = cv2.warpAffine(np.ones((size, size), np.uint8), to_painted, view.size, flags=flags)
            enlarged = cv2.warpAffine(
                painted, to_painted, view.size, flags=flags | cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
            )
            cv2.copyTo(enlarged, inside, canvas)
        return canvas

    def cut_out(self, photo: Pyramid, view: View, moves: Sequence[tuple[Framed, Pose]]) -> np.ndarray:
        raise InputError("A model of the paper's kind has no matte, so it cannot give the hand alone.")
