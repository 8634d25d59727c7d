"""Teaching the sign network. Its two halves learn apart, since many examples have keypoints and no picture."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.hands.pose import Pose
from gesturegan.networks.signs import PICTURE_SIZE, SignNet
from gesturegan.training.recognition.sign_data import CROP_ROOM, Example, balanced, halfway_poses, labels_of, selected
from gesturegan.training.recognition.supervised import adam, fast_precision, fit, viewed

KEYPOINT_STEPS, PICTURE_STEPS = 1800, 3000
NON_SIGNS = 0.25  # of each batch
TURNS = (0.42, 0.22)  # radians of tilt and of roll
STROKE_TURNS = {"J": (0.5, 0.3), "Z": (0.5, 0.18)}  # these are drawn in the air, so the hand passes through more


def teach_signs(examples: Sequence[Example], effort: float = 1, start: SignNet | None = None) -> SignNet:
    """`start` lends all but its last layers, which a few photos could not teach."""
    network, examples = SignNet(labels_of([example.label for example in examples])), selected(examples)
    if start:
        for ours, theirs in ((network.keypoints, start.keypoints), (network.picture, start.picture)):
            ours.layers[:-1].load_state_dict(theirs.layers[:-1].state_dict())
    teach_keypoints(network, examples, max(1, round(KEYPOINT_STEPS * effort)))
    teach_pictures(network, [one for one in examples if one.crop is not None], max(1, round(PICTURE_STEPS * effort)))
    return network.eval()


def in_palm_lengths(pose: Pose) -> np.ndarray:
    return np.pad(pose.points - pose.points[0], ((0, 0), (0, 3 - pose.points.shape[1]))) / pose.palm_length


def teach_keypoints(network: SignNet, examples: Sequence[Example], steps: int) -> None:
    others = halfway_poses(examples, 12 * steps, np.random.default_rng(0), spread=0.15)
    points = torch.tensor(np.array([in_palm_lengths(pose) for pose in [one.pose for one in examples] + others])).float()
    classes = torch.tensor([network.labels.index(one.label) for one in examples] + [len(network.labels)] * len(others))
    turns = torch.tensor([STROKE_TURNS.get(label, TURNS) for label in [*network.labels, ""]])
    signs = balanced(examples) / len(network.labels) * (1 - NON_SIGNS)
    weights = torch.tensor(np.r_[signs, np.full(len(others), NON_SIGNS / max(1, len(others)))])

    def loss() -> Tensor:
        chosen = torch.multinomial(weights, 256, replacement=True)
        shaken = points[chosen] + torch.randn(256, 21, 3) * torch.rand(256, 1, 1) * 0.04
        tilt, roll = turns[classes[chosen]].T
        logits = network.keypoints(viewed(shaken, tilt, roll)[..., :2])
        return F.cross_entropy(logits, classes[chosen], label_smoothing=0.02)

    fit(network.keypoints, adam(network.keypoints, 3e-3), loss, steps)


def teach_pictures(network: SignNet, examples: Sequence[Example], steps: int) -> None:
    crops = torch.from_numpy(np.array([one.crop for one in examples]))[:, None]
    weights = torch.tensor(balanced(examples))
    classes = torch.tensor([network.labels.index(one.label) for one in examples])

    def loss() -> Tensor:
        chosen = torch.multinomial(weights, 48, replacement=True)
        pictures = varied(crops[chosen] / 255)
        with fast_precision():
            return F.cross_entropy(network.picture(pictures), classes[chosen], label_smoothing=0.1)

    fit(network.picture, adam(network.picture, 5e-3), loss, steps)


def varied(crops: Tensor) -> Tensor:
    """Turned, shifted, mirrored, blurred, relit and noisy."""
    count = len(crops)

    def blotches(cells: int) -> Tensor:
        return F.interpolate(torch.randn(count, 1, cells, cells), PICTURE_SIZE, mode="bilinear")

    def each(low: float, high: float) -> Tensor:
        return torch.empty(count, 1, 1, 1).uniform_(low, high)

    turn = torch.polar(torch.empty(count).uniform_(0.85, 1.15) / CROP_ROOM, 0.2 * torch.randn(count))
    linear = torch.stack([turn.real, -turn.imag, turn.imag, turn.real], dim=1).view(-1, 2, 2)
    linear = linear + 0.05 * torch.randn(count, 2, 2)
    linear[..., 0] *= torch.randn(count, 1).sign()
    matrix = torch.cat([linear, 0.05 * torch.randn(count, 2, 1)], dim=2)
    grid = F.affine_grid(matrix, [count, 1, PICTURE_SIZE, PICTURE_SIZE], align_corners=False)
    pictures = F.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    soft = F.avg_pool2d(pictures, 3, 1, 1, count_include_pad=False)
    pictures = torch.lerp(pictures, soft, each(-0.5, 1).clamp(min=0))
    pictures = (pictures + 0.01) ** each(0.6, 1.6) * (0.25 * blotches(4)).exp()
    return pictures + each(0, 0.012) * torch.randn_like(pictures)
