"""The paper's Table 2 at a reduced size, beside the shipped design.

python -m benchmarks.ablations DATA --steps 600

The paper's recipe runs at half width and half the batch on 64 px hand crops, and results are compared at that size.
Each ablation takes the same steps. The shipped design gets the time that the whole recipe took.
Run it again to resume.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from benchmarks.speed import row, table
from gesturegan import GestureGAN
from gesturegan.evaluation.cases import cases
from gesturegan.evaluation.report import evaluate
from gesturegan.networks.checkpoint import PaperShape
from gesturegan.training.cache import load_data
from gesturegan.training.run import train
from gesturegan.training.settings import Recipe, Settings

SHAPE = PaperShape(size=64, width=32, hand_crops=True)
PARTS = {"D": "dual", "I": "identity", "P": "colour", "C": "cycle"}
RECIPES = {
    "-".join(["All", *list(PARTS)[:count]]): Recipe(SHAPE, without=tuple(PARTS.values())[:count]) for count in range(5)
}
FIGURES = ["mse", "psnr", "ssim", "lpips", "is", "fid", "frd", "keypoint_error"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--pairs", type=int, default=60)
    parser.add_argument("--split", default="val")
    parser.add_argument("--out", type=Path, default=Path("runs/ablations"))
    arguments = parser.parse_args()
    pack = arguments.out / "data.safetensors"
    if not pack.exists():
        load_data(Settings(arguments.data, arguments.out)).save(pack)
    chosen = list(cases(GestureGAN.from_pretrained(), arguments.data, arguments.split, False, False, arguments.pairs))

    results: dict[str, list[dict]] = {}
    minutes: dict[tuple[str, int], float] = {}
    for name, recipe in ({"All": RECIPES["All"], "Layered": None} | RECIPES).items():
        for seed in (0, 1):
            budget: dict = {"steps": arguments.steps, "batch_size": 4} if recipe else {"minutes": minutes["All", seed]}
            settings = Settings(pack, arguments.out / f"{name}-{seed}", seed=seed, paper=recipe, **budget)
            minutes[name, seed] = sum(record.seconds for record in train(settings).values()) / 60
            if not (settings.out / "report.json").exists():
                evaluate(GestureGAN.from_pretrained(settings.checkpoint), chosen, settings.out, SHAPE.size)
            report = json.loads((settings.out / "report.json").read_bytes())
            results.setdefault(name, []).append(report["model"])
    print(f"The whole recipe took {minutes['All', 0]:.1f} and {minutes['All', 1]:.1f} minutes.")
    table("Mean ± half the range", *FIGURES)
    for name, runs in (results | {"Photo unchanged": [report["unchanged"]]}).items():
        columns = ([run[figure] for run in runs] for figure in FIGURES)
        row(name, *(f"{np.mean(values):.4g} ± {np.ptp(values) / 2:.2g}" for values in columns))


if __name__ == "__main__":
    main()
