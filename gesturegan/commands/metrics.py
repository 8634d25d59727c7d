import json as json_format
from pathlib import Path

from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.evaluation.metrics import Metrics
from gesturegan.photos import photos_in, read_photo


def run(real: Path, fake: Path, json: bool) -> None:
    reals, fakes = by_name(real), by_name(fake)
    if alone := sorted(reals.keys() ^ fakes.keys()):
        raise InputError(f"{len(alone)} pictures have no partner of the same name, the first being {alone[0]}.")
    metrics = Metrics()
    for name in tqdm(reals, unit="pair", disable=None):
        try:
            one, other = read_photo(reals[name]), read_photo(fakes[name])
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        if one.shape != other.shape:
            raise InputError(f"The two pictures named {name} differ in size.")
        metrics.add(one, other)
    figures = {"pairs": len(reals)} | metrics.figures()
    lines = (f"{name:6} {value:.5g}" for name, value in figures.items() if value is not None)
    print(json_format.dumps(figures) if json else "\n".join(lines))


def by_name(folder: Path) -> dict[str, Path]:
    """The suffix is no part of the name, so a JPEG can be paired with a PNG."""
    paths = photos_in(folder, recursive=True)
    if not paths:
        raise InputError(f"There are no pictures in {folder}.")
    named = {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
    if twins := set(paths) - set(named.values()):
        raise InputError(f"{min(twins)} shares its name with another picture in the same folder.")
    return named
