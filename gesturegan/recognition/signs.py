"""Naming a hand's shape."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
import torch
import torch.nn.functional as F

from gesturegan.errors import InputError
from gesturegan.hands.drawing import silhouette
from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import palm_length, transform
from gesturegan.networks.signs import PICTURE_SIZE, SignNet
from gesturegan.synthesis.texture import resized

Mode = Literal["both", "letters", "digits"]
THRESHOLD = 0.5
HELD_THRESHOLD = 0.3  # for the sign already shown, so that it does not flicker
SPEEDS = (0.5, 1.4)  # palm lengths a second, over which the threshold climbs to 1
PICTURE_WEIGHT = 0.9
MARGIN = 1.35


@dataclass(frozen=True)
class Sign:
    name: str | None  # None for no sign
    confidence: float  # in the likeliest sign, whether or not it was enough
    also: str | None = None  # the digit that has the same shape

    def __str__(self) -> str:
        return " / ".join(filter(None, (self.name, self.also))) or "no sign"


def close_up(photo: np.ndarray, pose: Pose, size: int = PICTURE_SIZE, margin: float = MARGIN) -> np.ndarray:
    """A grey picture around the joints, as the hand stands in the photo. Away from them it fades to the hand's mean."""
    low, high = pose.points[:, :2].min(0), pose.points[:, :2].max(0)
    zoom = 2 / (margin * (high - low).max())
    matrix = np.vstack([np.c_[zoom * np.eye(2), -zoom * (low + high) / 2], [0, 0, 1]])
    frame = HandFrame(matrix, transform(pose.points, matrix))
    grey = resized(cv2.cvtColor(frame.crop(photo, 2 * size), cv2.COLOR_RGB2GRAY), size)
    joints = transform(frame.joints, frame_to_pixels(size))
    hand = cv2.blur(silhouette(joints, grey.shape, 0.17 * palm_length(joints)), (3, 3)) / 255
    return (hand * grey + (1 - hand) * np.average(grey, weights=hand)).round().astype(np.uint8)


class SignReader:
    def __init__(self, network: SignNet, mode: Mode = "both") -> None:
        """A label such as "V/2" is one shape with two names."""
        self.network = network
        fits = {"both": bool, "letters": str.isalpha, "digits": str.isdigit}.get(mode)
        if not fits:
            raise InputError('The mode is "both", "letters" or "digits".')
        self.names = [[name for name in label.split("/") if fits(name)] for label in network.labels]
        self.allowed = torch.tensor([bool(names) for names in self.names])
        if not self.allowed.any():
            raise InputError(f"This recognizer knows no {mode}.")

    @torch.inference_mode()
    def chances(self, pose: Pose, photo: np.ndarray | None = None) -> np.ndarray:
        """Each label's probability. What is missing from 1 is that of no sign."""
        # A hand and its mirror image are both read, so left and right hands are alike even when the side is misjudged.
        points = torch.tensor(pose.points[:, :2] - pose.points[0, :2], dtype=torch.float32)
        logits = self.network.keypoints(torch.stack([points, points * torch.tensor([-1, 1])])).mean(0)
        is_a_sign, logits = 1 - logits.softmax(0)[-1], logits[:-1]
        # In a mode, a shape of the other kind that has no near twin is still no sign.
        is_allowed = (10 * logits.softmax(0)[self.allowed].sum()).clamp(max=1)
        if photo is not None:
            grey = torch.from_numpy(close_up(photo, pose))[None] / 255
            logits = logits + PICTURE_WEIGHT * self.network.picture(torch.stack([grey, grey.flip(2)])).mean(0)
        shares = F.softmax(logits.masked_fill(~self.allowed, -torch.inf), 0)
        return (shares * is_a_sign * is_allowed).double().numpy()

    def decide(self, chances: np.ndarray, speed: float = 0, held: str | None = None) -> Sign:
        """The likeliest sign, if it passes a threshold that rises with the hand's speed."""
        best = int(chances.argmax())
        name, *also = self.names[best]
        threshold = np.interp(speed, SPEEDS, [HELD_THRESHOLD if name == held else THRESHOLD, 1])
        confidence = float(chances[best])
        return Sign(name, confidence, *also) if confidence > threshold else Sign(None, confidence)

    def read(self, pose: Pose | None, photo: np.ndarray | None = None) -> Sign:
        return self.decide(self.chances(pose, photo)) if pose else Sign(None, 0.0)
