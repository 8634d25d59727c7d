"""Record the README's GIF: the real app, driven in Chromium, at the speed that it ran.

python -m assets.record_drag
"""

import base64
import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks import driving
from gesturegan.videos import write_animation

ASSETS = Path(__file__).parent
FRAMES_PER_SECOND = 14
WIDTH, HEIGHT = 900, 700
# A screenshot shows no pointer, so the page is given one.
POINTER = """
const dot = document.body.appendChild(document.createElement("div"));
dot.style = "position:fixed;z-index:9;width:30px;height:30px;margin:-15px;border:3px solid #111;border-radius:50%;"
  + "background:#fff5;pointer-events:none";
addEventListener("pointermove", (event) => Object.assign(dot.style, { left: `${event.x}px`, top: `${event.y}px` }));
"""


def perform(page: Page) -> None:
    def drag(joint: int, *offsets: tuple[float, float]) -> None:
        x, y = driving.joint_place(page, joint)
        page.mouse.move(x, y, steps=10)
        page.mouse.down()
        for right, down in offsets:
            page.mouse.move(x + right, y + down, steps=32)
        page.mouse.up()
        page.wait_for_timeout(200)

    drag(8, (55, 20), (20, 0))
    drag(16, (22, 165))
    drag(20, (55, 125))
    drag(4, (-135, 10))
    for name in ("love", "ok", "thumbs-up", "open"):
        page.click(f'[data-preset="{name}"]')
        page.wait_for_timeout(900)


def main() -> None:
    shots: list[tuple[float, str]] = []
    with driving.running_app() as (address, _), driving.editor(address, WIDTH, HEIGHT) as page:
        driving.open_photo(page, ASSETS / "examples" / "open.jpg")
        page.evaluate(f"() => {{ {POINTER} }}")
        devtools = page.context.new_cdp_session(page)

        def keep(shot: dict) -> None:
            shots.append((shot["metadata"]["timestamp"], shot["data"]))
            devtools.send("Page.screencastFrameAck", {"sessionId": shot["sessionId"]})

        devtools.on("Page.screencastFrame", keep)
        devtools.send("Page.startScreencast", {"format": "png", "everyNthFrame": 1})
        perform(page)
        devtools.send("Page.stopScreencast")
    times = np.array([time for time, _ in shots])
    chosen = np.searchsorted(times, np.arange(times[0], times[-1] + 0.5, 1 / FRAMES_PER_SECOND), "right") - 1
    frames = (Image.open(io.BytesIO(base64.b64decode(shots[index][1]))).convert("RGB") for index in chosen)
    with (ASSETS / "drag.gif").open("wb") as file:
        write_animation(
            (frame.crop((30, 10, WIDTH - 30, HEIGHT - 127)) for frame in frames), file, ".gif", FRAMES_PER_SECOND
        )


if __name__ == "__main__":
    main()
