"""Sample sheets and loss plots."""

from pathlib import Path

import torch
from PIL import Image
from torch import Tensor

from gesturegan.files import replacing
from gesturegan.photos import write_photo
from gesturegan.synthesis.layer import to_pixels


def save_sheet(rows: list[Tensor], path: Path) -> None:
    if rows:
        sheet = torch.cat([torch.cat(row.unbind(), dim=2) for row in rows], dim=1)
        write_photo(Image.fromarray(to_pixels(sheet)), path)


def plot_losses(history: list[dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    names = sorted({name for entry in history for name in entry} - {"samples"})
    if not names:
        return
    figure = Figure(figsize=(3.2 * len(names), 3), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(names), squeeze=False)[0], names, strict=True):
        entries = [entry for entry in history if name in entry]
        axes.plot([entry["samples"] for entry in entries], [entry[name] for entry in entries], linewidth=0.8)
        axes.set(title=name, xlabel="samples", yscale="log")
    with replacing(path) as draft:
        figure.savefig(draft)
