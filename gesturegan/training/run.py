"""A whole training run: prepare the data, then train each network that the app loads."""

from functools import partial

import torch
from accelerate import Accelerator
from safetensors.torch import load_file

from gesturegan.devices import best_device, has_fast_bfloat16
from gesturegan.errors import InputError
from gesturegan.networks.checkpoint import SHIPPED, Networks, PaperNetworks, load_networks, save_config, save_network
from gesturegan.synthesis.hub import checkpoint_folder
from gesturegan.training.cache import cache_file, load_data
from gesturegan.training.data import TrainingData
from gesturegan.training.generator_task import GeneratorTask
from gesturegan.training.learner import Learner
from gesturegan.training.lifter_task import LifterTask, Skeletons
from gesturegan.training.loop import Loop, Record, Schedule
from gesturegan.training.matte_task import MatteTask
from gesturegan.training.pairs import Pairs, write_cutouts
from gesturegan.training.paper_task import PaperTask
from gesturegan.training.pasted_hands import PastedHands
from gesturegan.training.plate_task import Holes, PlateTask
from gesturegan.training.settings import Settings
from gesturegan.training.task import Task

TIME_SHARES = {"lifter": 0.5, "matte": 8, "plate": 6, "generator": 85.5}


def train(settings: Settings) -> dict[str, Record]:
    """Train, or resume, and return how far each network has come."""
    device = best_device()
    accelerator = Accelerator(mixed_precision="bf16" if has_fast_bfloat16(device) else "no", cpu=device.type == "cpu")
    torch.manual_seed(settings.seed)
    networks, chosen = starting_point(settings), ("generator",) if settings.paper else settings.only
    with accelerator.local_main_process_first():
        data = load_data(settings)
        save_config(settings.checkpoint, networks)
    records = {}
    for name, network in networks.named_children():
        export = partial(save_network, settings.checkpoint, name)
        if name in chosen:
            seconds = settings.seconds * TIME_SHARES[name] / sum(TIME_SHARES[each] for each in chosen)
            loop = Loop(make_task(name, networks, data, settings, accelerator), settings.out, accelerator, export)
            loop.run(Schedule(seconds, settings.steps, settings.batch_size, settings.rate, settings.workers))
            records[name] = loop.record
        elif (settings.init or settings.paper) and not (settings.checkpoint / f"{name}.safetensors").exists():
            export(network)
        accelerator.wait_for_everyone()
    return records


def starting_point(settings: Settings) -> Networks | PaperNetworks:
    if settings.init:
        networks = load_networks(checkpoint_folder(settings.init))
        if getattr(networks, "shape", None) != (settings.paper and settings.paper.shape):
            raise InputError("--init is a model of another kind or size. Give the options that it was trained with.")
        return networks
    if not settings.paper:
        return Networks(settings.widths)
    networks = PaperNetworks(settings.paper.shape)
    networks.lifter.load_state_dict(load_networks(SHIPPED).lifter.state_dict())
    return networks


def make_task(
    name: str, networks: Networks | PaperNetworks, data: TrainingData, settings: Settings, accelerator: Accelerator
) -> Task:
    if isinstance(networks, PaperNetworks):
        assert settings.paper
        return PaperTask(networks, data, settings.paper, settings.seed, accelerator)
    if name == "lifter":
        return LifterTask(Learner(networks.lifter, accelerator), Skeletons(data, settings.seed))
    if name == "matte":
        return MatteTask(Learner(networks.matte, accelerator), PastedHands(data, settings.seed))
    if name == "plate":
        return PlateTask(Learner(networks.plate, accelerator), Holes(data, settings.seed))
    matte = settings.checkpoint / "matte.safetensors"
    if not matte.exists():
        raise InputError("The generator learns from hands that the matte cuts out. Train it first, or pass --init.")
    cutouts = cache_file(settings.out, "cutouts", matte.read_bytes() + data.joints.tobytes(), ".npy")
    with accelerator.local_main_process_first():
        if not cutouts.exists():
            networks.matte.load_state_dict(load_file(matte))
            write_cutouts(data, networks.matte.to(accelerator.device), cutouts)
    return GeneratorTask(Learner(networks.generator, accelerator), Pairs(data, cutouts, settings.seed), data.vgg)
