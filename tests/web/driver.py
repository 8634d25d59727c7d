"""The editor, as a visitor works it."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import driving
from gesturegan.hands.pose_files import read_poses


class Driver:
    def __init__(self, page, address):
        self.page, self.faults = page, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        own = (address, "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))
        page.goto(address)
        page.wait_for_selector(".gg-examples img")

    def open(self, photo):
        driving.open_photo(self.page, photo)
        return self

    def ready(self):
        self.page.wait_for_selector('[data-joint="8"]')
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def unfold(self):
        for summary in self.page.locator("details:not([open]) > summary").element_handles():
            summary.click()

    def place(self, joint):
        return np.array(driving.joint_place(self.page, joint))

    def frames(self):
        return driving.frames_painted(self.page)

    def wait_for_frames(self, count):
        self.page.wait_for_function(
            "count => document.querySelector('canvas[data-frame]').dataset.frame >= count", arg=count
        )

    def drag(self, joint, offset, grip=(0, 0)):
        start = self.place(joint) + grip
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*start + offset, steps=4)
        self.page.mouse.up()

    def slide(self, name, value):
        self.page.get_by_role("slider", name=name).fill(str(value))

    def status(self):
        return self.page.locator('[data-part="status"]').inner_text()

    def download(self, selector):
        self.page.wait_for_timeout(150)  # Chromium silently drops downloads past ten a second
        with self.page.expect_download() as started:
            self.page.locator(selector).dispatch_event("click")
        self.name = started.value.suggested_filename
        return Path(started.value.path()).read_bytes()

    def picture(self, selector='[data-do="download"]'):
        return Image.open(io.BytesIO(self.download(selector)))

    def poses(self, size=(600, 720)):
        return read_poses(self.download('[data-export="openpose"]'), size)

    def pose(self):
        return self.poses()[0]

    def canvas(self):
        pixels = self.page.evaluate("""() => {
            const small = new OffscreenCanvas(90, 60).getContext("2d");
            small.drawImage(document.querySelector("canvas[data-frame]"), 0, 0, 90, 60);
            return [...small.getImageData(0, 0, 90, 60).data];
        }""")
        return np.array(pixels)
