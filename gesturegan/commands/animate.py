from pathlib import Path

from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.files import refuse_to_overwrite, replacing
from gesturegan.hands.presets import spell as fingerspell
from gesturegan.synthesis.animation import FRAMES_PER_SECOND, animate, frame_count
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.targets import target_named
from gesturegan.videos import write_animation


def run(photo: Path, to: list[str], spell: str | None, out: Path, hand: int, checkpoint: str | None) -> None:
    if not (to or spell):
        raise InputError("Give poses with --to, or a word with --spell.")
    refuse_to_overwrite([out], [photo, *map(Path, to)])
    scene = GestureGAN.from_pretrained(checkpoint).open(photo)
    poses = [target_named(name)(scene, hand) for name in to] + (fingerspell(spell, scene.hand(hand)) if spell else [])
    frames = tqdm(
        animate(scene, [{hand: pose} for pose in poses]), total=frame_count(len(poses)), unit="frame", delay=0.5
    )
    with replacing(out) as draft, draft.open("wb") as file:
        write_animation(frames, file, out.suffix, FRAMES_PER_SECOND)
