"""A whole training run: prepare the data, then train each network that the app loads."""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from accelerate import Accelerator
from safetensors.torch import load_file

from gesturegan.devices import best_device, has_fast_bfloat16
from gesturegan.errors import InputError
from gesturegan.networks.checkpoint import NETWORKS, Networks, Widths, save_network
from gesturegan.synthesis.hub import checkpoint_folder
from gesturegan.training.data import TrainingData
from gesturegan.training.generator_task import GeneratorTask
from gesturegan.training.lifter_task import LifterTask, Skeletons
from gesturegan.training.loop import Loop, Record, Schedule
from gesturegan.training.matte_task import MatteTask, PastedHands
from gesturegan.training.pairs import Pairs, write_cutouts
from gesturegan.training.plate_task import Holes, PlateTask
from gesturegan.training.task import Task

TIME_SHARES = {"lifter": 0.5, "matte": 8, "plate": 6, "generator": 85.5}


@dataclass(frozen=True)
class Settings:
    data: Path
    out: Path
    minutes: float = 120
    steps: int | None = None
    only: tuple[str, ...] = NETWORKS
    init: str | None = None
    backgrounds: Path | None = None
    batch_size: int | None = None
    rate: float = 1.0
    workers: int = 0
    seed: int = 0
    widths: Widths = Widths()  # noqa: RUF009

    @property
    def checkpoint(self) -> Path:
        return self.out / "checkpoint"


def load_data(settings: Settings) -> TrainingData:
    """A pack as it is; a folder by way of a cache that is made again when its files change."""
    if settings.data.is_file():
        return TrainingData.load(settings.data)
    for folder in filter(None, (settings.data, settings.backgrounds)):
        if not folder.is_dir():
            raise InputError(f"There is no folder at {folder}.")
    if settings.out.resolve().is_relative_to(settings.data.resolve()):
        raise InputError("--out is inside --data, where its sample sheets would be taken for photos. Put it elsewhere.")
    files = sorted(
        path
        for folder in filter(None, (settings.data, settings.backgrounds))
        for path in folder.rglob("*")
        if path.is_file()
    )
    listing = repr([(path.parent.name, path.name, path.stat().st_size, path.stat().st_mtime) for path in files])
    cache = cache_file(settings.out, "data", listing.encode(), ".safetensors")
    if not cache.exists():
        from gesturegan.training.prepare import prepare  # needs the detector, which a pack does without

        prepare(settings.data, settings.backgrounds).save(cache)
    return TrainingData.load(cache)


def cache_file(out: Path, name: str, made_from: bytes, suffix: str) -> Path:
    """Where to keep something made from `made_from`. What was made from anything else is deleted."""
    path = out / "cache" / f"{name}-{hashlib.sha256(made_from).hexdigest()[:12]}{suffix}"
    for stale in set(path.parent.glob(f"{name}-*{suffix}")) - {path}:
        stale.unlink(missing_ok=True)
    return path


def make_task(name: str, networks: Networks, data: TrainingData, settings: Settings, accelerator: Accelerator) -> Task:
    if name == "lifter":
        return LifterTask(networks.lifter, Skeletons(data, settings.seed), accelerator)
    if name == "matte":
        return MatteTask(networks.matte, PastedHands(data, settings.seed), accelerator)
    if name == "plate":
        return PlateTask(networks.plate, Holes(data, settings.seed), accelerator)
    matte = settings.checkpoint / "matte.safetensors"
    if not matte.exists():
        raise InputError(
            "The generator learns from hands that the matte cuts out. Train the matte first, or pass --init."
        )
    cutouts = cache_file(settings.out, "cutouts", matte.read_bytes() + data.joints.tobytes(), ".npy")
    with accelerator.local_main_process_first():
        if not cutouts.exists():
            networks.matte.load_state_dict(load_file(matte))
            write_cutouts(data, networks.matte.to(accelerator.device), cutouts)
    return GeneratorTask(networks.generator, Pairs(data, cutouts, settings.seed), accelerator, data.vgg)


def train(settings: Settings) -> dict[str, Record]:
    """Train, or resume, and return how far each network has come."""
    device = best_device()
    accelerator = Accelerator(mixed_precision="bf16" if has_fast_bfloat16(device) else "no", cpu=device.type == "cpu")
    torch.manual_seed(settings.seed)
    networks = Networks.load(checkpoint_folder(settings.init)) if settings.init else Networks(settings.widths)
    with accelerator.local_main_process_first():
        data = load_data(settings)
    records = {}
    for name in NETWORKS:
        export = partial(save_network, settings.checkpoint, name, widths=networks.widths)
        if name in settings.only:
            seconds = 60 * settings.minutes * TIME_SHARES[name] / sum(TIME_SHARES[each] for each in settings.only)
            loop = Loop(make_task(name, networks, data, settings, accelerator), settings.out, accelerator, export)
            loop.run(Schedule(seconds, settings.steps, settings.batch_size, settings.rate, settings.workers))
            records[name] = loop.record
        elif (
            settings.init and accelerator.is_main_process and not (settings.checkpoint / f"{name}.safetensors").exists()
        ):
            export(networks.get_submodule(name))
        accelerator.wait_for_everyone()
    return records
