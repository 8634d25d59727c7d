"""Laying out a model or a Space as the Hugging Face Hub wants it."""

import shutil
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import ModelCard, ModelCardData, SpaceCardData

from gesturegan.files import bundled
from gesturegan.networks.checkpoint import CONFIG_FILE, SHIPPED, load_networks

PACKAGE = Path(__file__).parent
CARD = "README.md"
SPACE_PYTHON = "3.11"  # a Space's default, 3.10, is too old
SPACE_TEXT = """
Upload a photo of a hand, drag its keypoints, and see the same hand take the new pose.
The code is under Apache-2.0. The weights' licence and data credits are in {card}.
"""


def stage_model(checkpoint: Path, folder: Path) -> None:
    """The checkpoint's own files and its card. Nothing else in its folder is published."""
    networks = load_networks(checkpoint)  # refuses a damaged one
    folder.mkdir(parents=True, exist_ok=True)
    for name in [CONFIG_FILE, *(f"{name}.safetensors" for name, _ in networks.named_children())]:
        shutil.copyfile(checkpoint / name, folder / name)
    if (checkpoint / CARD).is_file():
        shutil.copyfile(checkpoint / CARD, folder / CARD)
    else:
        data = ModelCardData(pipeline_tag="image-to-image", tags=["gesturegan"])
        ModelCard(
            f"---\n{data.to_yaml()}\n---\n\nA GestureGAN checkpoint. Its data and licence are not stated.\n"
        ).save(folder / CARD)


def stage_space(weights: Path | str, folder: Path) -> None:
    """The whole app. `weights` is a checkpoint to include, or the hub id of one to fetch at start."""
    shutil.copytree(
        PACKAGE,
        folder / "gesturegan",
        ignore=shutil.ignore_patterns("__pycache__", "checkpoints", "assets", "*.txt", "LICENSE"),
    )
    shutil.copytree(bundled("assets") / "examples", folder / "assets" / "examples")
    shutil.copytree(SHIPPED / "recognition", folder / "checkpoints" / "recognition")
    for name in ("requirements.txt", "packages.txt", "LICENSE"):
        shutil.copyfile(bundled(name), folder / name)
    arguments = ["app"] if isinstance(weights, Path) else ["app", "--checkpoint", weights]
    (folder / "app.py").write_text(f"from gesturegan.cli import main\n\nmain({arguments!r})\n")
    if isinstance(weights, Path):
        stage_model(weights, folder / "checkpoints")
    data = SpaceCardData(
        title="GestureGAN",
        emoji="\N{VICTORY HAND}",
        sdk="gradio",
        sdk_version=version("gradio"),
        python_version=SPACE_PYTHON,
        app_file="app.py",
        license="apache-2.0",
        models=None if isinstance(weights, Path) else [weights],
    )
    card = f"checkpoints/{CARD}" if isinstance(weights, Path) else f"the card of {weights}"
    (folder / CARD).write_text(f"---\n{data.to_yaml()}\n---\n{SPACE_TEXT.format(card=card)}", encoding="utf-8")
