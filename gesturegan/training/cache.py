"""Prepared data, kept in the run's folder until what it was made from changes."""

import hashlib
from pathlib import Path

from gesturegan.errors import InputError
from gesturegan.training.data import TrainingData
from gesturegan.training.prepare import prepare
from gesturegan.training.settings import Settings
from gesturegan.videos import VIDEO_SUFFIXES


def load_data(settings: Settings) -> TrainingData:
    if settings.data.is_file() and settings.data.suffix.lower() not in VIDEO_SUFFIXES:
        data = TrainingData.load(settings.data)
        if data.whole_frames != settings.whole_frames:
            held = "whole frames, for --preset paper" if data.whole_frames else "hand crops, so add --hand-crops"
            raise InputError(f"This pack holds {held}.")
        return data
    if settings.backgrounds and not settings.backgrounds.is_dir():
        raise InputError(f"There is no folder at {settings.backgrounds}.")
    if settings.out.resolve().is_relative_to(settings.data.resolve()):
        raise InputError("--out is inside --data, where its sample sheets would be taken for photos. Put it elsewhere.")
    roots = filter(None, (settings.data, settings.backgrounds))
    files = sorted(path for root in roots for path in (root, *root.rglob("*")) if path.is_file())
    listing = [(path.parent.name, path.name, path.stat().st_size, path.stat().st_mtime) for path in files]
    cache = cache_file(
        settings.out, "data", repr([listing, settings.whole_frames, settings.split]).encode(), ".safetensors"
    )
    if not cache.exists():
        prepare(settings).save(cache)
    return TrainingData.load(cache)


def cache_file(out: Path, name: str, made_from: bytes, suffix: str) -> Path:
    """Where to keep something made from `made_from`. What was made from anything else is deleted."""
    path = out / "cache" / f"{name}-{hashlib.sha256(made_from).hexdigest()[:12]}{suffix}"
    for stale in set(path.parent.glob(f"{name}-*{suffix}")) - {path}:
        stale.unlink(missing_ok=True)
    return path
