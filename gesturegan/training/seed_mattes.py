"""First mattes, made without a network. The good ones teach the matte network."""

import cv2
import numpy as np

from gesturegan.networks.sizes import GUIDE_SIZE
from gesturegan.synthesis.guide import Capsules
from gesturegan.training.data import TrainingData, decode

GOOD_SEED = 0.04  # the largest misfit of a seed matte that is taken for the truth
SMALLEST_GAP = 220  # pixels; a smaller black patch inside a hand is a shadow, as in a fist


def matte_on_black(crop: np.ndarray) -> np.ndarray:
    """The matte of a hand that was already cut out, less the dark fringe that cutting left."""
    solid = cv2.morphologyEx((crop.max(2) > 26).astype(np.uint8) * 255, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, gaps, sizes, _ = cv2.connectedComponentsWithStats(255 - solid, connectivity=4)
    solid[sizes[gaps, cv2.CC_STAT_AREA] < SMALLEST_GAP] = 255
    return cv2.resize(cv2.erode(solid, np.ones((3, 3), np.uint8)), (GUIDE_SIZE,) * 2, interpolation=cv2.INTER_AREA)


def grab_cut(crop: np.ndarray, capsules: Capsules) -> np.ndarray:
    """GrabCut, told that the bones are hand and that what is far from them is not."""
    distance, below_wrist = capsules.distance[0].numpy(), capsules.below_wrist[0].numpy()
    labels = np.full(distance.shape, cv2.GC_BGD, np.uint8)
    labels[(distance < 0.22) | ((below_wrist > -0.1) & (distance < 0.6))] = cv2.GC_PR_BGD
    labels[distance < 0] = cv2.GC_PR_FGD
    labels[(distance < -0.07) & (below_wrist < -0.1)] = cv2.GC_FGD
    x, y, width, height = cv2.boundingRect((distance < 0.35).astype(np.uint8))
    box = np.s_[y : y + height, x : x + width]
    lab = cv2.cvtColor(cv2.resize(crop, labels.shape, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2LAB)
    # Shadows differ from the wall in lightness and skin differs in hue, so hue counts for more.
    lab = np.clip((lab - np.array([0, 128, 128])) * [0.6, 2.5, 2.5] + [0, 100, 100], 0, 255).astype(np.uint8)
    part = labels[box].copy()
    cv2.setRNGSeed(0)
    cv2.grabCut(lab[box].copy(), part, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
    labels[box] = part
    return cv2.GaussianBlur((labels & 1) * np.uint8(255), (0, 0), 0.6)


def misfit(matte: np.ndarray, capsules: Capsules) -> float:
    """How much of a matte (0–1) the skeleton does not explain: holes in fingers, lumps beside them, webs between."""
    distance, below_wrist = capsules.distance[0].cpu().numpy(), capsules.below_wrist[0].cpu().numpy()
    hand = below_wrist < -0.15
    holes, lumps = (1 - matte)[hand & (distance < -0.04)], matte[hand & (distance > 0.12)]
    second_nearest_finger = np.sort(capsules.from_fingers[1:].cpu().numpy(), axis=0)[1]
    webs = matte[(below_wrist < -1.05) & (distance > 0.035) & (second_nearest_finger < 0.22)]
    return float((2 * holes.sum() + lumps.sum() + 4 * webs.sum()) / max(matte[hand].sum(), 1))


def small_crop(data: TrainingData, index: int) -> np.ndarray:
    """A crop at the size of its seed matte."""
    return cv2.resize(decode(data.crops[index]), (GUIDE_SIZE,) * 2, interpolation=cv2.INTER_AREA)


def good_seeds(data: TrainingData) -> np.ndarray:
    """Sampling weights that leave out the poor seed mattes, though never more than half of them."""
    return data.weights * (data.misfits <= max(GOOD_SEED, np.median(data.misfits)))
