"""All that depends on the photo alone: the hand cut out, and the background behind it."""

import numpy as np
import torch
import torch.nn.functional as F

from gesturegan.hands.frame import HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.networks.checkpoint import Networks
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.filters import blur, dilate
from gesturegan.synthesis.guide import Capsules, ramp
from gesturegan.synthesis.layer import cut_out, doubled, find_matte, mean_tone, premultiplied, to_relative, to_tensor

FRINGE = 3  # frame pixels around the matte that still hold some of the hand's colour


class SourceHand:
    """One hand of a photo. Its maps are (C, 256, 256), in its own frame."""

    @torch.inference_mode()
    def __init__(self, networks: Networks, photo: np.ndarray, pose: Pose) -> None:
        device = next(networks.matte.parameters()).device
        self.pose = pose
        self.frame = HandFrame.around(pose)
        self.capsules = Capsules(self.frame.joints, device)
        self.crop = to_tensor(self.frame.crop(photo, HAND_SIZE)).to(device)
        alpha = find_matte(networks.matte, self.crop, self.capsules)
        cutout = cut_out(self.crop, alpha)
        self.tone = mean_tone(cutout, self.capsules)
        self.layer = premultiplied(torch.cat([to_relative(cutout[:3], self.tone), alpha]))
        self.skin = ramp(blur(alpha, 1.0), 0.6, 0.95)  # pixels with no background in them

        # A finger that the matte missed must not stay behind, so the bones are always part of the hole.
        solid = ((alpha > 0.2) | (doubled(self.capsules.distance()) < -0.04)).float()
        hole = dilate(solid, min(8, round(FRINGE + HAND_SIZE / self.frame.span)))
        # The forearm is filled in too, or its colour would spread into the plate, but it is not erased.
        unknown = (F.avg_pool2d(hole, 2) > 0).float()
        self.plate = doubled(networks.plate(F.avg_pool2d(self.crop, 2)[None], unknown[None])[0]).clamp(0, 1)
        self.hole = ramp(blur(hole, 1.2), 0.1, 0.9) * doubled(ramp(self.capsules.forearm(), 0.5, 0.0))
