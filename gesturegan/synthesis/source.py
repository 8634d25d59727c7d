"""All that depends on the photo alone: the hand cut out, and the background behind it."""

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import BONES, inverse, transform
from gesturegan.networks.checkpoint import Networks
from gesturegan.networks.sizes import GUIDE_SIZE, HAND_SIZE, doubled, halved
from gesturegan.synthesis.filters import blur, dilate
from gesturegan.synthesis.guide import Capsules, as_maps, pull, ramp
from gesturegan.synthesis.layer import (
    cut_out,
    find_matte,
    mean_tone,
    premultiplied,
    to_pixels,
    to_relative,
    to_tensor,
)
from gesturegan.synthesis.texture import skin_grain, textured_plate
from gesturegan.synthesis.view import Pyramid

FRINGE = 2.5  # frame pixels around the matte that still hold some of the hand's colour
NEAR_BONES = 0.25  # palm lengths around the skeleton that change when it moves, whatever the matte says
MAX_PLATE_SIZE = 1536


class SourceHand:
    """One hand of a photo. Its maps are (C, H, W), in its own frame."""

    @torch.inference_mode()
    def __init__(self, networks: Networks, photo: np.ndarray, pose: Pose) -> None:
        device = next(networks.matte.parameters()).device
        self.pose = pose
        self.frame = HandFrame.around(pose)
        self.capsules = Capsules(self.frame.joints, device)
        crop = to_tensor(self.frame.crop(photo, HAND_SIZE)).to(device)
        self.small = halved(crop)
        alpha = find_matte(networks.matte, crop, self.capsules)
        cutout = cut_out(crop, alpha)
        self.tone = mean_tone(cutout, self.capsules)
        self.layer = premultiplied(torch.cat([to_relative(cutout[:3], self.tone), alpha]))
        self.skin = ramp(blur(alpha, 1.0), 0.6, 0.95)  # pixels with no background in them
        middles = np.clip(pose.points[BONES, :2].mean(1), 0, np.array(photo.shape[1::-1]) - 1)
        self.grain = skin_grain(photo, middles, min(self.frame.span / HAND_SIZE, 50))

        # A finger that the matte missed must not stay behind, so the bones are always part of the hole.
        solid = ((alpha > 0.2) | (doubled(self.capsules.distance) < -0.04)).float()
        hole = dilate(solid, min(8, round(FRINGE + HAND_SIZE / self.frame.span)))
        # Level with the wrist but far to its side is the tip of a thumb.
        arm = ramp(self.capsules.forearm(), 0.0, 0.5) * ramp(self.capsules.from_forearm, 0.75, 0.6)
        self.hole = ramp(blur(hole, 1.2), 0.1, 0.9) * doubled(1 - arm)
        # The forearm is filled in too, or its colour would spread into the plate, but it is not erased.
        unknown = halved(hole) > 0
        self.extent = unknown | (self.capsules.distance < NEAR_BONES)
        # The crop repeats the photo's edge, so a finger that touches it runs on, and that streak is no background.
        nearest, is_inside = self.nearest_inside(photo)
        unknown |= pull(unknown.float(), nearest) > 0.5
        smooth = to_pixels(networks.plate(self.small[None], unknown[None].float())[0])
        size = int(np.clip(round(self.frame.span / GUIDE_SIZE) * GUIDE_SIZE, HAND_SIZE, MAX_PLATE_SIZE))
        usable = ~unknown[0].cpu().numpy() & is_inside
        self.plate = Pyramid(textured_plate(self.frame.crop(photo, size), smooth, usable))
        self.to_plate = frame_to_pixels(size) @ self.frame.matrix

    def nearest_inside(self, photo: np.ndarray) -> tuple[Tensor, np.ndarray]:
        """For each of the guide's pixels, the nearest place (2, H, W) in the photo, and whether that is its own."""
        places = transform(self.capsules.grid.T.cpu().numpy(), inverse(self.frame.matrix))
        nearest = places.clip(0, np.array(photo.shape[1::-1]) - 1)
        is_inside = (nearest == places).all(1).reshape(GUIDE_SIZE, GUIDE_SIZE)
        return as_maps(self.capsules.tensor(transform(nearest, self.frame.matrix).T.copy())), is_inside
