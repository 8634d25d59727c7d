from pathlib import Path

import torch

from gesturegan.errors import InputError
from gesturegan.recognition import weights
from gesturegan.training.recognition.forecast import teach_forecast
from gesturegan.training.recognition.motion_data import SWIPES, read_clips
from gesturegan.training.recognition.motions import teach_motions
from gesturegan.training.recognition.shapes import teach_shapes
from gesturegan.training.recognition.sign_data import read_examples
from gesturegan.training.recognition.signs import teach_signs
from gesturegan.training.sources import find_manifest


def run(kind: str, data: Path, out: Path, effort: float, keep_direction: bool, seed: int) -> None:
    if (out / f"{kind}.safetensors").exists():
        raise InputError(f"{out} already holds {kind}.safetensors. Delete it, or choose another folder.")
    out.mkdir(parents=True, exist_ok=True)  # a folder that cannot be written should fail before the training does
    torch.manual_seed(seed)
    network: torch.nn.Module
    if kind == "signs":
        network = teach_signs(read_examples(data), effort, None if find_manifest(data) else weights.load("signs"))
    elif kind == "shapes":
        network = teach_shapes(read_examples(data), effort)
    elif kind == "motions":
        clips = [clip for clip in read_clips(data) if data.is_dir() or clip.label not in SWIPES]
        network = teach_motions(clips, effort, mirror=not keep_direction)
    else:
        network = teach_forecast(read_clips(data), effort)
    weights.save(kind, out, network)
    print(f"Wrote {out / kind}.safetensors. Use it with --recognizer {out}")
