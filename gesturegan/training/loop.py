"""The one training loop: budget, schedule, averaged weights, and saving and resuming."""

import copy
import json
import signal
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from threading import Event

import cv2
import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import nn
from torch.utils.data import DataLoader, default_collate
from tqdm import tqdm

from gesturegan.errors import InputError
from gesturegan.files import replacing
from gesturegan.training.learner import under
from gesturegan.training.reports import plot_losses, save_sheet
from gesturegan.training.task import Task

STATE_VERSION = 1
WARM_UP_STEPS = 50
LOG_EVERY = 25
SAVE_SECONDS = 120


@dataclass(frozen=True)
class Schedule:
    """A run ends at whichever limit comes first. Both count from its first start."""

    seconds: float
    steps: int | None = None
    batch_size: int | None = None  # for each process; the task's own unless given
    rate: float = 1.0  # times the task's learning rate
    workers: int = 0


@dataclass
class Record:
    steps: int = 0
    samples: int = 0
    seconds: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)

    def progress(self, schedule: Schedule) -> float:
        return max(self.seconds / schedule.seconds, self.steps / schedule.steps if schedule.steps else 0)


class Loop:
    def __init__(self, task: Task, folder: Path, accelerator: Accelerator, export: Callable[[nn.Module], None]) -> None:
        self.task, self.folder, self.accelerator, self.export = task, folder, accelerator, export
        self.average = copy.deepcopy(
            accelerator.unwrap_model(task.learner.forward, keep_fp32_wrapper=False)
        ).requires_grad_(False)
        self.record = Record()
        self.state_file = folder / f"{task.name}-state.safetensors"
        if self.state_file.exists():
            self.resume()

    def run(self, schedule: Schedule) -> None:
        """Train until the schedule ends. Ctrl-C and SIGTERM finish the step, save, and raise KeyboardInterrupt."""
        record, recent = self.record, defaultdict(list)
        batch_size = schedule.batch_size or self.task.batch_size
        if self.task.length and not schedule.steps:
            schedule = replace(schedule, steps=-(-self.task.length // (batch_size * self.accelerator.num_processes)))
        batches = self.batches(batch_size, schedule.workers)
        layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        bar = tqdm(
            desc=self.task.name,
            total=1,
            initial=min(1, record.progress(schedule)),
            bar_format=layout,
            mininterval=1,
            disable=not self.accelerator.is_main_process,
        )
        saved_at = record.seconds
        with bar, stop_requests() as stop:
            stopping = False
            while (progress := record.progress(schedule)) < 1 and not stopping:
                started = time.perf_counter()
                # The rate holds for the first half, then falls to zero.
                share = 1 if self.task.plain else min(1, (record.steps + 1) / WARM_UP_STEPS, 2 * (1 - progress))
                rate = schedule.rate * self.task.rate * share
                batch = send_to_device(next(batches), self.accelerator.device)
                # Like the examples, dropout follows from the count, so a resume has it right on every device.
                torch.manual_seed(hash((self.task.samples.seed, record.samples, self.accelerator.process_index)))
                with self.accelerator.autocast():
                    losses = self.task.step(batch, rate, record.steps, progress)
                self.update_average()

                # Averaged, so that all processes agree on when to save and when to stop.
                clock = torch.tensor([time.perf_counter() - started, stop.is_set()], device=self.accelerator.device)
                seconds, stopping = self.accelerator.reduce(clock, "mean").tolist()
                record.steps += 1
                record.samples += batch_size * self.accelerator.num_processes
                record.seconds += seconds
                for name, loss in losses.items():
                    recent[name].append(loss.item())
                if record.steps % LOG_EVERY == 0:
                    record.history.append(
                        {"samples": record.samples} | {name: float(np.mean(values)) for name, values in recent.items()}
                    )
                    bar.set_postfix(record.history[-1], refresh=False)
                    recent.clear()
                bar.update(min(1, record.progress(schedule)) - bar.n)
                if record.seconds - saved_at > SAVE_SECONDS:
                    self.save()
                    saved_at = record.seconds
            self.save()
        if stopping:
            raise KeyboardInterrupt

    def batches(self, batch_size: int, workers: int) -> Iterator:
        first = self.record.samples + batch_size * self.accelerator.process_index
        numbers = (
            list(range(start, start + batch_size))
            for start in count(first, batch_size * self.accelerator.num_processes)
        )
        yield from DataLoader(
            self.task.samples,
            batch_sampler=numbers,
            num_workers=workers,
            worker_init_fn=start_worker,
        )

    def update_average(self) -> None:
        # The average spans the last twentieth of the run, up to a thousand steps.
        share = 1 if self.task.plain else max(1e-3, min(1, 20 / (self.record.steps + 1)))
        for average, weight in zip(self.average.parameters(), self.task.learner.network.parameters(), strict=True):
            average.lerp_(weight.detach(), share)

    def save(self) -> None:
        if not self.accelerator.is_main_process:
            return
        state = {f"average/{name}": value for name, value in self.average.state_dict().items()}
        for owner, learner in self.task.learners.items():
            state |= {f"{owner}/{name}": value for name, value in learner.state_dict().items()}
        metadata = {"format_version": str(STATE_VERSION), "record": json.dumps(asdict(self.record))}
        with replacing(self.state_file) as draft:
            save_file({name: value.contiguous() for name, value in state.items()}, draft, metadata)
        self.export(self.average)
        batch = send_to_device(
            default_collate([self.task.samples[number] for number in range(8)]), self.accelerator.device
        )
        with torch.no_grad():
            save_sheet(self.task.sheet(self.average, batch), self.folder / f"{self.task.name}-samples.jpg")
        plot_losses(self.record.history, self.folder / f"{self.task.name}-losses.png")

    def resume(self) -> None:
        try:
            with safe_open(self.state_file, "pt") as file:
                metadata = file.metadata()
            if int(metadata["format_version"]) > STATE_VERSION:
                raise InputError(f"{self.state_file} has a newer format. Upgrade GestureGAN to resume from it.")
            state = load_file(self.state_file)
            self.average.load_state_dict(under("average", state))
            for owner, learner in self.task.learners.items():
                learner.load_state_dict(under(owner, state))
            self.record = Record(**json.loads(metadata["record"]))
        except (SafetensorError, KeyError, TypeError, RuntimeError) as error:
            raise InputError(
                f"{self.state_file} is damaged or belongs to another model. Choose another --out."
            ) from error


@contextmanager
def stop_requests() -> Iterator[Event]:
    stop = Event()
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def start_worker(_worker: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # stopping is the parent's business
    cv2.setNumThreads(0)
