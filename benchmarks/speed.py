"""Time the library, the command, the browser and training against two baselines, all in one run.

python -m benchmarks.speed [PHOTO ...] [--data DIR]

Three photos are made from the examples; any that are given are timed as well.
"""

import argparse
import itertools
import math
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from PIL import Image

from benchmarks import baselines, driving
from gesturegan import GestureGAN, Pose, Scene
from gesturegan.files import bundled
from gesturegan.hands.presets import preset
from gesturegan.networks.checkpoint import PaperShape
from gesturegan.training.run import train
from gesturegan.training.settings import Recipe, Settings

DRAG_SECONDS = 5


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of `repeats` runs, after one that is not timed."""
    times = []
    for _ in range(repeats + 1):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[1:])


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def make_photos(folder: Path) -> list[Path]:
    example = Image.open(bundled("assets") / "examples" / "open.jpg")
    far = example.crop((0, 0, 100, 100)).resize((3024, 4032))
    far.paste(example, (1300, 3312))
    large = {"12mp-frame-filling": example.resize((3024, 4032), box=(105, 120, 530, 687)), "12mp-small-hand": far}
    grain = np.random.default_rng(0).integers(
        0, 6, (4032, 3024, 1), np.uint8
    )  # so that they decode as slowly as photos
    for name, photo in large.items():
        Image.fromarray(np.minimum(np.asarray(photo), 250) + grain).save(folder / f"{name}.jpg", quality=92)
    example.save(folder / "small.jpg", quality=92)
    return sorted(folder.glob("*.jpg"))


def drag_frame(scene: Scene) -> float:
    """Every finger moves, which is the slowest case, and each frame has a new flat pose, as a drag gives."""
    start, end = scene.hand().points[:, :2], preset("call-me", scene.hand()).points[:, :2]
    poses = itertools.cycle(Pose(start + share * (end - start)) for share in np.linspace(0.1, 1, 41))
    return milliseconds(lambda: scene.render(next(poses), max_side=640), 40)


def time_library(photos: list[Path]) -> None:
    model, plain = GestureGAN.from_pretrained(), GestureGAN.from_pretrained()
    plain.networks.float()
    with torch.inference_mode():
        inputs = torch.rand(1, baselines.INPUTS, 256, 256)
        resnet, unet = (
            milliseconds(partial(network.eval(), inputs), 9)
            for network in (baselines.resnet9(), baselines.paper_unet())
        )
    print(f"GestureGAN on {model.device}. On the CPU, ResNet-9 takes {resnet:.0f} ms and the U-Net {unet:.0f} ms.")
    table(
        "Photo",
        "Drag frame, ms",
        "× ResNet-9",
        "× U-Net",
        "Without bf16, ms",
        "× ResNet-9",
        "Open, ms",
        "Full size, ms",
    )
    for photo in photos:
        scene = model.open(photo)
        frame, plain_frame = drag_frame(scene), drag_frame(plain.open(photo))
        opening, full = (
            milliseconds(partial(model.open, photo)),
            milliseconds(partial(scene.render, preset("call-me", scene.hand()))),
        )
        row(
            photo.stem,
            frame,
            resnet / frame,
            unet / frame,
            plain_frame,
            resnet / plain_frame,
            round(opening),
            round(full),
        )


def time_commands(photos: list[Path], folder: Path) -> None:
    def seconds(*arguments: str | Path, repeats: int = 1) -> str:
        run = partial(subprocess.run, [*driving.COMMAND, *arguments], check=True, capture_output=True)
        return f"{milliseconds(run, repeats) / 1000:.2f}"

    table("Command", "Seconds")
    row("`--help`", seconds("--help", repeats=5))
    for photo in photos:
        row(f"`repose` {photo.stem}", seconds("repose", photo, "--to", "fist", "-o", folder / "out.jpeg"))


def time_browser(photos: list[Path]) -> None:
    table("Photo", "App ready, s", "Upload to handles, s", "Frames a second", "Server's peak, MB")
    for photo in photos:
        started = time.perf_counter()
        with driving.running_app() as (address, pid):
            ready = time.perf_counter() - started
            with driving.editor(address) as page:
                page.wait_for_timeout(2000)
                started = time.perf_counter()
                driving.open_photo(page, photo)
                opened = time.perf_counter() - started
                x, y = driving.joint_place(page, 8)
                page.mouse.move(x, y)
                page.mouse.down()
                before, started = driving.frames_painted(page), time.perf_counter()
                while (elapsed := time.perf_counter() - started) < DRAG_SECONDS:
                    page.mouse.move(x + 60 * math.sin(3 * elapsed), y + 60 - 60 * math.cos(3 * elapsed))
                rate = (driving.frames_painted(page) - before) / elapsed
                page.mouse.up()
                with page.expect_download():
                    page.click('[data-do="download"]')
            row(photo.stem, ready, opened, rate, round(driving.peak_megabytes(pid)))


def time_training(data: Path, folder: Path) -> None:
    """Both run through the same loop, in the same precision, data loading included."""
    ours = Settings(data, folder / "ours", steps=80, only=("generator",), init=str(bundled("checkpoints")))
    paper = Settings(data, folder / "paper", steps=4, paper=Recipe(PaperShape(hand_crops=True)))
    rates = [record.samples / record.seconds for settings in (ours, paper) for record in train(settings).values()]
    table("Training at 256 px", "Pairs a second")
    row("The shipped design", rates[0])
    row("The paper's recipe", f"{rates[1]:.2f}")
    row("Ratio", rates[0] / rates[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path)
    parser.add_argument("--data", type=Path, help="training data or a pack; without it training is not timed")
    parser.add_argument("--only", nargs="+", default=["library", "commands", "browser"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        photos = make_photos(folder) + arguments.photos
        if "library" in arguments.only:
            time_library(photos)
        if "commands" in arguments.only:
            time_commands(photos, folder)
        if "browser" in arguments.only:
            time_browser(photos)
        if arguments.data:
            time_training(arguments.data, folder)


if __name__ == "__main__":
    main()
