"""Starting the real app, and driving it in Chromium."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from playwright.sync_api import Page, sync_playwright

COMMAND = [sys.executable, "-m", "gesturegan"]


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def running_app() -> Iterator[tuple[str, int]]:
    """The app's address and process id, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    with subprocess.Popen([*COMMAND, "app", "--port", str(port)], stdout=subprocess.DEVNULL) as app:
        try:
            while not answers(address):
                if app.poll() is not None:
                    sys.exit("The app did not start.")
                time.sleep(0.1)
            yield address, app.pid
        finally:
            app.terminate()


def answers(address: str) -> bool:
    try:
        return httpx2.get(address, verify=False).is_success  # plain http; loading certificates would slow each try
    except httpx2.TransportError:
        return False


@contextmanager
def editor(address: str, width: int = 1280, height: int = 850) -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(
            viewport={"width": width, "height": height}
        )
        page.goto(address)
        page.wait_for_selector(".gg-examples img")
        yield page


def open_photo(page: Page, photo: Path) -> None:
    page.set_input_files('[data-part="photo-input"]', photo)
    page.wait_for_selector('.gg[aria-busy="false"]')


def joint_place(page: Page, joint: int) -> tuple[float, float]:
    box = page.locator(f'[data-joint="{joint}"]').bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def frames_painted(page: Page) -> int:
    return int(page.locator("canvas[data-frame]").get_attribute("data-frame") or 0)


def peak_megabytes(pid: int) -> float:
    """A process's largest resident size so far. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
