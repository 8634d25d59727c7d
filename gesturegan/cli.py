"""The `gesturegan` command's arguments. Nothing heavy is imported here, so that `--help` is instant."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from gesturegan.errors import InputError

POSE_HELP = "a preset's name, a JSON pose file or another photo"


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (value := kind(text)) > 0:
            raise argparse.ArgumentTypeError("must be more than 0")
        return value

    return number


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gesturegan", description="Re-pose a hand in a photo, and read gestures.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *parents: argparse.ArgumentParser) -> Callable[..., object]:
        return commands.add_parser(name, help=purpose, description=purpose, parents=parents).add_argument

    model = argparse.ArgumentParser(add_help=False)
    model.add_argument(
        "--checkpoint",
        default=os.environ.get("GESTUREGAN_CHECKPOINT"),
        help="a folder or a Hugging Face id (default: $GESTUREGAN_CHECKPOINT, else the shipped model)",
    )
    hand = argparse.ArgumentParser(add_help=False)
    hand.add_argument("--hand", type=int, default=0, help="which hand, from 0 for the largest")

    recognizer = argparse.ArgumentParser(add_help=False)
    recognizer.add_argument("--recognizer", type=Path, metavar="FOLDER", help="what `teach` wrote (default: shipped)")

    add = command("app", "open the editor in a browser", model, recognizer)
    add("--host", help="address to listen on (default: $GRADIO_SERVER_NAME, else this computer only)")
    add("--port", type=positive(int), help="default: $GRADIO_SERVER_PORT, else the first free one from 7860")

    add = command("repose", "give the hand in a photo, or in each photo of a folder, another pose", model, hand)
    add("photo", type=Path, help="a photo or a folder of photos")
    add("--to", required=True, metavar="POSE", help=POSE_HELP)
    add("-o", "--out", type=Path, required=True, help="a .png, .jpg or .webp file; a folder if PHOTO is one")
    add("--hand-only", action="store_true", help="the hand alone, on transparency")

    add = command("animate", "move the hand through poses, or fingerspell a word", model, hand)
    add("photo", type=Path)
    add("--to", nargs="+", default=[], metavar="POSE", help=f"each {POSE_HELP}")
    add("--spell", metavar="WORD", help="letters and digits to fingerspell, after any poses")
    add("-o", "--out", type=Path, required=True, help="a .gif or .mp4 file")

    command("presets", "list the presets' names")

    add = command("recognize", "read the sign in photos, and the signs and motions in videos", recognizer)
    add("files", nargs="+", type=Path, metavar="FILE", help="a photo, a folder of photos or a video")
    add("--json", action="store_true", help="a line of JSON for each file")
    add("--mode", choices=["both", "letters", "digits"], default="both")
    add("-o", "--out", type=Path, help="write the one FILE annotated: .mp4 for a video, .png or .jpg for a photo")
    views = ["skeleton", "contour", "edges", "mask", "difference", "background", "drawing"]
    add("--view", choices=views, default="skeleton", help="what -o shows (default: %(default)s)")
    add("--background", type=Path, metavar="PHOTO", help="for --view background (default: green)")

    add = command("teach", "train one of the networks that read gestures")
    add("kind", choices=["signs", "motions", "forecast", "shapes"])
    add("data", type=Path, help="a folder with a folder for each class, a manifest's folder, or an .npz of clips")
    add("-o", "--out", type=Path, required=True, help="a folder, to give to --recognizer")
    add("--effort", type=positive(float), default=1.0, help="multiplies the number of steps")
    add("--keep-direction", action="store_true", help="tell a motion from its mirror image; only the taught hand works")
    add("--seed", type=int, default=0)

    add = command("shapes", "plot the map of hand shapes, and where photos lie on it", recognizer)
    add("photos", nargs="*", type=Path, metavar="PHOTO")
    add("-o", "--out", type=Path, required=True, help="a .png file")

    add = command("publish", "upload the model, or the whole app as a Space, to Hugging Face", model)
    add("kind", choices=["model", "space"])
    add("repo", help="the hub id to upload to, such as user/name")
    add("--hardware", help="a Space's machine, such as cpu-basic or t4-small; all but cpu-basic are billed")
    add("--private", action="store_true")
    add(
        "--dry-run",
        nargs="?",
        const=True,
        default=False,
        type=Path,
        metavar="FOLDER",
        help="list the files, copy them to a new FOLDER if one is given, and upload nothing",
    )

    add = command("train", "train every network that the app loads; run it again to resume")
    add("--data", type=Path, required=True, help="a folder with manifest.jsonl, a folder of shoots, a video or a pack")
    add("--out", type=Path, default=Path("runs/default"), help="the run's folder (default: %(default)s)")
    add("--minutes", type=positive(float), help="the whole run's budget (default: 120; none for --preset paper)")
    add("--steps", type=positive(int), help="end each network's training after this many steps, if that is sooner")
    add("--only", nargs="+", choices=["lifter", "matte", "plate", "generator"], help="train only these networks")
    add("--init", metavar="CHECKPOINT", help="start from these weights: a folder or a Hugging Face id")
    add("--backgrounds", type=Path, help="a folder of photos without hands")
    add("--pack", type=Path, metavar="FILE", help="write the prepared data to one small file, and do not train")
    add("--batch-size", type=positive(int), help="for each process (default: each network's own)")
    add("--rate", type=positive(float), default=1.0, help="multiplies the learning rates")
    add("--workers", type=int, default=0, help="processes that make examples; worth it on a GPU")
    add("--seed", type=int, default=0)
    add("--preset", choices=["layered", "paper"], default="layered", help="the shipped design, or the paper's recipe")
    add = commands.choices["train"].add_argument_group("with --preset paper").add_argument
    add("--conditioning", choices=["skeleton", "keypoints", "weighted-skeleton", "weighted-keypoints"])
    add("--colour-norm", type=int, choices=[1, 2], help="L1 (the default) or L2")
    add("--without", nargs="+", choices=["dual", "identity", "colour", "cycle"], help="the ablations of Table 2")
    add("--epochs", type=positive(int), help="default: 20")
    add("--split-by", choices=["person", "pair"], help="hold out people (the default), or pairs as the paper does")
    add("--size", type=int, choices=[64, 128, 256], help="default: 256")
    add("--width", type=positive(int), help="channels of the first layer (default: 64)")
    add("--hand-crops", action="store_true", default=None, help="train on the hand frame, not the whole photo")

    add = command("metrics", "MSE, PSNR, SSIM, LPIPS, IS, FID and FRD between two folders, paired by file name")
    add("real", type=Path)
    add("fake", type=Path)
    add("--json", action="store_true")

    add = command("evaluate", "measure a checkpoint on a data set, beside the unchanged photo", model)
    add("--data", type=Path, required=True, help="as for train, but not a pack")
    add("-o", "--out", type=Path, required=True, help="a folder for the report")
    add("--split", default="test", choices=["val", "test"])
    add("--split-by", default="person", choices=["person", "pair"], help="as in training")
    add("--whole-frames", action="store_true", help="compare whole photos, which needs a fixed camera, not hand crops")
    add("--pairs", type=positive(int), default=200, help="default: %(default)s")
    add("--size", type=int, choices=[64, 128, 256], default=256, help="compare at this size (default: %(default)s)")

    add = command("augment", "from a few labelled photos, make every hand show every gesture", model)
    add("photos", type=Path, help="a folder with a folder of photos for each gesture")
    add("-o", "--out", type=Path, required=True, help="a new folder")
    add("--each", type=positive(int), default=2, help="pictures for each photo and gesture (default: %(default)s)")
    add("--seed", type=int, default=0)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = vars(build_parser().parse_args(arguments))
    try:
        import_module(f"gesturegan.commands.{options.pop('command')}").run(**options)
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.strerror}: {error.filename}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
