import os
import signal
import socket
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from gesturegan import GestureGAN, InputError
from gesturegan.networks.checkpoint import NETWORKS, SHIPPED, Widths
from gesturegan.training import generator_task, loop
from gesturegan.training.run import train
from gesturegan.training.settings import Settings
from tests.support import ROOT

TINY = Widths(32, (8, 8, 24), (8, 8, 24), (8, 24, 24))


@pytest.fixture
def settings(pack, tmp_path):
    return Settings(pack, tmp_path / "run", batch_size=1, widths=TINY)


def before_step(monkeypatch, wanted, act):
    step = generator_task.GeneratorTask.step

    def watched(self, batch, rate, number, progress):
        if number == wanted:
            act(batch)
        return step(self, batch, rate, number, progress)

    monkeypatch.setattr(generator_task.GeneratorTask, "step", watched)


def test_a_short_run_learns_with_every_loss_and_loads(settings, monkeypatch):
    monkeypatch.setattr(loop, "LOG_EVERY", 10)
    records = train(replace(settings, steps=60, rate=2))
    for name, loss in (("lifter", "depth"), ("matte", "alpha"), ("generator", "colour")):
        assert records[name].history[-1][loss] < 0.7 * records[name].history[0][loss], name
    assert set(records["generator"].history[-1]) >= {"adversarial", "discriminator", "colour", "cycle", "identity"}
    assert (settings.out / "generator-samples.jpg").exists() and (settings.out / "generator-losses.png").exists()
    assert list(GestureGAN.from_pretrained(settings.checkpoint).networks.config["widths"]["generator"]) == list(
        TINY.generator
    )


def test_a_stopped_run_resumes_to_the_very_same_state(settings, monkeypatch):
    straight = replace(settings, steps=9, out=settings.out.with_name("straight"), only=("matte", "generator"))
    stopped = replace(straight, out=settings.out)
    train(straight)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        before_step(patch, 4, lambda _: signal.raise_signal(signal.SIGTERM))
        train(stopped)
    before_step(monkeypatch, 4, lambda _: pytest.fail("a step was taken twice"))
    assert train(stopped)["generator"].steps == 9
    one, other = (load_file(run.out / "generator-state.safetensors") for run in (straight, stopped))
    assert one.keys() == other.keys() and any(name.startswith("discriminator1/optimiser") for name in one)
    assert all(torch.equal(one[name], other[name]) for name in one)


def test_a_non_finite_loss_stops_the_run_and_keeps_the_last_checkpoint(settings, monkeypatch):
    train(replace(settings, steps=2))
    saved = {path: path.read_bytes() for path in settings.out.rglob("*.safetensors")}
    before_step(monkeypatch, 3, lambda batch: batch[0].target.fill_(torch.nan))
    with pytest.raises(InputError, match="finite"):
        train(replace(settings, steps=6, only=("generator",)))
    assert all(path.read_bytes() == content for path, content in saved.items())


def test_the_time_budget_ends_a_run(settings):
    record = train(replace(settings, minutes=1e-9, only=("lifter",)))["lifter"]
    assert record.steps == 1


ISOLATED = """
import runpy, socket, sys
sys.modules.update(dict.fromkeys(["mediapipe", "gradio", "pillow_heif", "lpips"]))
def forbid_network(event, arguments):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and arguments[0].family != socket.AF_UNIX):
        sys.exit("the network was used")
sys.addaudithook(forbid_network)
runpy.run_path("train.py", run_name="__main__")
"""


def from_shipped(pack, out, steps):
    return ["--data", pack, "--out", out, "--steps", str(steps), "--batch-size", "1", "--init", SHIPPED]


def test_a_pack_trains_with_no_network_and_few_libraries(pack, tmp_path):
    arguments = [*from_shipped(pack, tmp_path, steps=2), "--workers", "1"]
    subprocess.run([sys.executable, "-c", ISOLATED, *arguments], cwd=ROOT, check=True)
    for name in NETWORKS:
        start, trained = (load_file(folder / f"{name}.safetensors") for folder in (SHIPPED, tmp_path / "checkpoint"))
        assert 0 < max((start[key] - trained[key]).abs().max() for key in start) < 0.01


def test_two_processes_train_one_model(pack, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Its --cpu option would need MPI. With no GPU to be found, --multi_gpu starts CPU processes.
    options = f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port}"
    launcher = [sys.executable, "-m", "accelerate.commands.launch", *options.split()]
    arguments = [*from_shipped(pack, tmp_path, steps=9), "--only", "generator"]
    subprocess.run(
        [*launcher, "train.py", *arguments], cwd=ROOT, check=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    )
    record = train(Settings(pack, tmp_path, steps=9, init=str(SHIPPED), only=("generator",)))["generator"]
    assert (record.steps, record.samples) == (9, 18)
