"""The Gradio page, and how it is served."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import gradio as gr
import torch
from starlette.middleware import Middleware

from gesturegan.errors import InputError
from gesturegan.files import bundled
from gesturegan.hands.pose_files import MAX_JSON_BYTES
from gesturegan.hands.presets import EVERYDAY, PRESETS, preset
from gesturegan.hands.skeleton import BONES, FINGERS
from gesturegan.photos import MAX_BYTES, photos_in
from gesturegan.recognition.recognizer import Recognizer
from gesturegan.synthesis.animation import MAX_POSES
from gesturegan.synthesis.model import GestureGAN
from gesturegan.web import messages
from gesturegan.web.api import add_endpoint
from gesturegan.web.guard import Guard
from gesturegan.web.lanes import Lane
from gesturegan.web.reading import ReadingService
from gesturegan.web.service import Service
from gesturegan.web.shelf import KEEP_SECONDS, Shelf

STATIC = Path(__file__).resolve().with_name("static")
EXAMPLES = (bundled("assets") / "examples").resolve()
SWEEP_SECONDS = 60


def url(path: Path) -> str:
    return f"gradio_api/file={quote(path.as_posix())}"


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return f"CUDA ({torch.cuda.get_device_name(device)})"
    return "Apple's GPU (MPS)" if device.type == "mps" else "the CPU"


def mount(template: str, module: str, config: dict, *calls: Callable) -> None:
    """A tab's markup, and the module whose `start` brings it to life."""
    gr.HTML(
        html_template=(STATIC / template).read_text(encoding="utf-8"),
        head=f'<link rel="stylesheet" href="{url(STATIC / "editor.css")}">',
        js_on_load=f"import(new URL({json.dumps(url(STATIC / module))}, document.baseURI))"
        f".then((module) => module.start(element, server, upload, {json.dumps(config)}));",
        apply_default_css=False,
        server_functions=list(calls),
    )


def build_page(model: GestureGAN, reading: ReadingService, shelf: Shelf) -> gr.Blocks:
    gr.set_static_paths([STATIC, EXAMPLES])
    service = Service(model, reading.recognizer, shelf)
    drags, photos, animations, frames = Lane(), Lane(), Lane(), Lane()
    config = {
        "device": device_name(model.device),
        "examples": [{"name": path.stem, "url": url(path)} for path in photos_in(EXAMPLES)],
        "presets": PRESETS,
        "everyday": len(EVERYDAY),
        "bones": BONES,
        "fingers": list(FINGERS),
        "maxPhotoBytes": MAX_BYTES,
        "maxJsonBytes": MAX_JSON_BYTES,
        "maxPoses": MAX_POSES,
    }
    with gr.Blocks(
        title="GestureGAN", analytics_enabled=False, delete_cache=(SWEEP_SECONDS, KEEP_SECONDS), fill_width=True
    ) as page:
        with gr.Tab("Edit a hand"):
            mount(
                "editor.html",
                "main.js",
                config,
                drags.serve(service.edit, messages.Edit),
                photos.serve(service.open, messages.Open),
                photos.serve(service.export, messages.Export),
                animations.serve(service.animate, messages.Animate),
            )
        with gr.Tab("Read gestures"):
            mount(
                "reader.html",
                "reader.js",
                config,
                frames.serve(reading.watch, messages.Watch),
                frames.serve(reading.see, messages.Frame),
                photos.serve(reading.still, messages.Still),
            )
        add_endpoint(model)
    page.queue(max_size=32)
    # Idle, the queue polls a thousand times a second, and each time interrupts the frame that is being drawn.
    page._queue.sleep_when_free = page._queue.progress_update_sleep_when_free = 0.05
    return page


def housekeep(model: GestureGAN, reading: ReadingService, shelf: Shelf) -> None:
    """Warm up the networks before the first visitor needs them, then delete old photos even when nobody calls."""
    for example in photos_in(EXAMPLES)[:1]:
        scene = model.open(example)
        scene.render({index: preset("fist", hand) for index, hand in enumerate(scene.hands)})
    while True:
        time.sleep(SWEEP_SECONDS)
        shelf.sweep()
        reading.sweep()


def launch(
    model: GestureGAN,
    host: str | None = None,
    port: int | None = None,
    shelf: Shelf | None = None,
    recognizer: Recognizer | None = None,
) -> gr.Blocks:
    shelf, reading = shelf or Shelf(), ReadingService(recognizer or Recognizer())
    page = build_page(model, reading, shelf)
    try:
        page.launch(
            server_name=host,
            server_port=port,
            prevent_thread_lock=True,
            theme=gr.themes.Default(font=["system-ui", "sans-serif"]),
            ssr_mode=False,
            run_history=False,
            enable_monitoring=False,
            max_file_size=MAX_BYTES,
            footer_links=["api", "settings"],
            app_kwargs={"middleware": [Middleware(Guard)]},
        )
    except OSError as error:
        raise InputError(
            "The port is in use, or the address is not this computer's. Choose another with --port or --host."
        ) from error
    Thread(target=housekeep, args=(model, reading, shelf), daemon=True).start()
    return page
