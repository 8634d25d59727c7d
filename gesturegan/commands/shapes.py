from pathlib import Path

from gesturegan.errors import InputError
from gesturegan.files import refuse_to_overwrite, replacing
from gesturegan.hands.detector import find_hands
from gesturegan.photos import read_photo
from gesturegan.recognition import weights
from gesturegan.recognition.shapes import plot_map

MAX_PHOTOS = 6


def run(photos: list[Path], out: Path, recognizer: Path | None) -> None:
    if out.suffix.lower() != ".png":
        raise InputError("The map's name must end in .png.")
    if len(photos) > MAX_PHOTOS:
        raise InputError(f"The map has room for {MAX_PHOTOS} photos.")
    refuse_to_overwrite([out], photos)
    poses = []
    for path in photos:
        if not (hands := find_hands(read_photo(path))):
            raise InputError(f"No hand was found in {path}.")
        poses.append(hands[0])
    with replacing(out) as draft:
        plot_map(weights.load("shapes", recognizer), poses).savefig(draft)
