import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.files import replacing
from gesturegan.hands.detector import find_hands
from gesturegan.photos import photos_in, read_photo, write_photo
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.variations import variations


def run(photos: Path, out: Path, each: int, seed: int, checkpoint: str | None) -> None:
    if out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty. Choose a new folder.")
    hands, gestures = {}, defaultdict(list)
    for path in (path for folder in sorted(photos.glob("*/")) for path in photos_in(folder)):
        try:
            found = find_hands(read_photo(path))
            if not found:
                raise InputError("No hand was found.")
        except InputError as error:
            print(f"Skipped {path}: {error}")
            continue
        hands[path] = found[0]
        gestures[path.parent.name].append(found[0])
    if not hands:
        raise InputError(f"{photos} should hold a folder for each gesture, with photos of a hand in it.")

    model, rng = GestureGAN.from_pretrained(checkpoint), np.random.default_rng(seed)
    rows: list[dict] = []
    for path, hand in tqdm(hands.items(), unit="photo"):
        source = path.relative_to(photos).as_posix()
        for label, pose, picture in variations(model.open(path, [hand]), gestures, each, rng):
            file = f"{label}/{len(rows):06}.jpg"
            write_photo(picture, out / file)
            origin = {"person": source, "shoot": source, "split": "train", "generated": True}
            rows.append(
                {"file": file, "gesture": label, "side": pose.side, "keypoints": pose.points.round(1).tolist()} | origin
            )
    with replacing(out / "manifest.jsonl") as draft:
        draft.write_text("".join(json.dumps(row) + "\n" for row in rows))
    print(f"Wrote {len(rows)} pictures of {len(gestures)} gestures to {out}.")
