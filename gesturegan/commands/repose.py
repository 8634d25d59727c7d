from collections import Counter
from pathlib import Path

from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.files import refuse_to_overwrite
from gesturegan.photos import SAVE_OPTIONS, photos_in, write_photo
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.targets import target_named


def run(photo: Path, to: str, out: Path, hand: int, hand_only: bool, checkpoint: str | None) -> None:
    jobs = folder_jobs(photo, out, hand_only) if photo.is_dir() else {photo: out}
    refuse_to_overwrite(jobs.values(), [*jobs, Path(to)])
    target_for = target_named(to)
    model = GestureGAN.from_pretrained(checkpoint)
    failures = 0
    for source, result in tqdm(jobs.items(), unit="photo", disable=not photo.is_dir()):
        try:
            scene = model.open(source)
            write_photo((scene.cut_out if hand_only else scene.render)({hand: target_for(scene, hand)}), result)
        except InputError as error:
            if not photo.is_dir():
                raise
            tqdm.write(f"{source.name}: {error}")
            failures += 1
    if failures:
        raise InputError(f"{failures} of {len(jobs)} photos could not be re-posed. The rest are in {out}.")


def folder_jobs(folder: Path, out: Path, hand_only: bool) -> dict[Path, Path]:
    """Each photo's result keeps its name where the format can be written, and gains .png where not."""
    photos = photos_in(folder)
    if not photos:
        raise InputError(f"There are no photos in {folder}.")
    if out.resolve() == folder.resolve():
        raise InputError("The results would mix with the photos. Choose another folder for them.")
    kept = {".png"} if hand_only else SAVE_OPTIONS
    jobs = {path: out / (path.name if path.suffix.lower() in kept else f"{path.name}.png") for path in photos}
    ((name, uses),) = Counter(jobs.values()).most_common(1)
    if uses > 1:
        raise InputError(f"Two photos would both be written to {name}. Rename one.")
    return jobs
