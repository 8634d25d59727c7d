"""What five minutes on a video of one hand gain, on frames held out.

python -m benchmarks.fine_tuning VIDEO

The first two thirds are trained on. After a gap of a second, the rest give the test pairs.
"""

import argparse
from pathlib import Path

from PIL import Image

from benchmarks.ablations import FIGURES
from benchmarks.speed import row, table
from gesturegan import GestureGAN
from gesturegan.cli import main as command
from gesturegan.evaluation.cases import cases
from gesturegan.evaluation.report import evaluate
from gesturegan.networks.checkpoint import SHIPPED
from gesturegan.videos import read_frames, write_animation

PER_SECOND, PAIRS = 6, 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--out", type=Path, default=Path("runs/fine-tuning"))
    arguments = parser.parse_args()
    out, frames = arguments.out, [Image.fromarray(frame) for frame in read_frames(arguments.video, PER_SECOND)]
    cut = 2 * len(frames) // 3
    out.mkdir(parents=True, exist_ok=True)
    for name, part in (("train.mp4", frames[:cut]), ("test.mp4", frames[cut + PER_SECOND :])):
        with (out / name).open("wb") as file:
            write_animation(part, file, ".mp4", PER_SECOND)
    options = ["--init", SHIPPED, "--only", "generator", "--minutes", 5, "--rate", 0.3]
    command(list(map(str, ["train", "--data", out / "train.mp4", "--out", out / "run", *options])))

    shipped, tuned = GestureGAN.from_pretrained(), GestureGAN.from_pretrained(out / "run" / "checkpoint")
    chosen = list(cases(shipped, out / "test.mp4", "test", False, False, PAIRS))
    before, after = evaluate(shipped, chosen, out / "shipped"), evaluate(tuned, chosen, out / "tuned")
    table("", *FIGURES)
    for name, figures in (
        ("Photo unchanged", before["unchanged"]),
        ("Shipped", before["model"]),
        ("Tuned", after["model"]),
    ):
        row(name, *(f"{figures[figure]:.4g}" for figure in FIGURES))


if __name__ == "__main__":
    main()
