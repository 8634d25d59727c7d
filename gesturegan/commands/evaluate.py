from pathlib import Path

from tqdm import tqdm

from gesturegan.evaluation.cases import cases
from gesturegan.evaluation.report import evaluate
from gesturegan.synthesis.model import GestureGAN


def run(
    data: Path, out: Path, split: str, split_by: str, whole_frames: bool, pairs: int, size: int, checkpoint: str | None
) -> None:
    model = GestureGAN.from_pretrained(checkpoint)
    chosen = list(cases(model, data, split, split_by == "pair", whole_frames, pairs))
    report = evaluate(model, tqdm(chosen, "Evaluating", unit="pair"), out, size)
    print(f"{report['pairs']} pairs. Photos that the model was trained on flatter it.")
    print(f"{'':15}{'model':>10}{'unchanged':>11}")
    for name, value in report["model"].items():
        if value is not None:
            print(f"{name:15}{value:10.4g}{report['unchanged'][name]:11.4g}")
    print(f"The report and its pictures are in {out}.")
