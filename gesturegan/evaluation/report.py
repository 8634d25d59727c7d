"""Running a model over test cases, and writing down how it did."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure

from gesturegan.errors import InputError
from gesturegan.evaluation.cases import Case
from gesturegan.evaluation.metrics import WEIGHTS, Metrics
from gesturegan.files import replacing
from gesturegan.hands.detector import find_hands, separation
from gesturegan.hands.pose import Pose
from gesturegan.networks.sizes import HAND_SIZE
from gesturegan.synthesis.layer import to_tensor
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.texture import resized
from gesturegan.training.reports import save_sheet

SHEET_CASES = 10
NO_HAND = 1.0  # the keypoint error, in palm lengths, of a picture in which no hand is found


def keypoint_error(picture: np.ndarray, target: Pose) -> float:
    return min([NO_HAND, *(separation(target, hand) for hand in find_hands(picture))])


def evaluate(model: GestureGAN, cases: Iterable[Case], out: Path, size: int = HAND_SIZE) -> dict:
    """Write report.json, sheet.jpg and, for labelled gestures, gesture-pairs.png. Pictures are compared at `size`."""
    metrics = {"model": Metrics(), "unchanged": Metrics()}
    errors, by_gestures = defaultdict(list), defaultdict(list)
    columns: list[torch.Tensor] = []
    for case in cases:
        source, target = case.source, case.target
        if source.pixels.shape != target.pixels.shape:
            raise InputError(f"{source.name} and {target.name} differ in size, so they cannot be compared whole.")
        result = np.asarray(model.open(source.pixels, [source.pose]).render(Pose(target.pose.points[:, :2])))
        for name, picture in (("model", result), ("unchanged", source.pixels)):
            metrics[name].add(resized(target.pixels, size), resized(picture, size))
            errors[name].append(keypoint_error(picture, target.pose))
        if source.gesture and target.gesture:
            by_gestures[source.gesture, target.gesture].append(metrics["model"].each["mse"][-1])
        if len(columns) < SHEET_CASES:
            columns.append(
                torch.stack([to_tensor(resized(each, HAND_SIZE)) for each in (source.pixels, result, target.pixels)])
            )

    report: dict = {"pairs": len(errors["model"]), "size": size, "weights": WEIGHTS}
    report |= {
        name: each.figures() | {"keypoint_error": float(np.median(errors[name]))} for name, each in metrics.items()
    }
    gestures = sorted({gesture for pair in by_gestures for gesture in pair}, key=lambda name: (len(name), name))
    matrix = [
        [float(np.mean(found)) if (found := by_gestures.get((one, other))) else None for other in gestures]
        for one in gestures
    ]
    report["gesture_pairs"] = {"gestures": gestures, "mse": matrix}
    save_sheet(list(torch.stack(columns, dim=1)), out / "sheet.jpg")
    if gestures:
        plot_gesture_pairs(gestures, np.array(matrix, float), out / "gesture-pairs.png")
    with replacing(out / "report.json") as draft:
        draft.write_text(json.dumps(report, indent=1) + "\n")
    return report


def plot_gesture_pairs(gestures: list[str], errors: np.ndarray, path: Path) -> None:
    """The paper's Figure 5."""
    figure = Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(errors), label="MSE")
    axes.set_xticks(range(len(gestures)), gestures, parse_math=False)
    axes.set_yticks(range(len(gestures)), gestures, parse_math=False)
    axes.set(xlabel="target gesture", ylabel="source gesture")
    with replacing(path) as draft:
        figure.savefig(draft)
