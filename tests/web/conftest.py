import cv2
import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from benchmarks.driving import chromium
from gesturegan.photos import read_photo
from gesturegan.web.page import launch
from gesturegan.web.shelf import Shelf
from tests.support import EXAMPLES, require
from tests.web.driver import Driver


@pytest.fixture(scope="package")
def shelf():
    return Shelf()


@pytest.fixture(scope="package")
def app(model, shelf):
    page = launch(model, shelf=shelf)
    yield page
    page.close()


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    """Chromium, with a camera that shows the peace sign."""
    require(chromium(), "needs Chromium on the PATH")
    video = tmp_path_factory.mktemp("camera") / "peace.y4m"
    frame = cv2.cvtColor(np.array(read_photo(EXAMPLES / "peace.jpg")), cv2.COLOR_RGB2YUV_I420)
    video.write_bytes(b"YUV4MPEG2 W600 H720 F10:1 Ip A1:1 C420jpeg\n" + (b"FRAME\n" + frame.tobytes()) * 2)
    camera = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=camera)


@pytest.fixture
def visit(app, browser):
    drivers = []

    def new_visitor(**options):
        drivers.append(
            Driver(browser.new_page(**{"viewport": {"width": 1280, "height": 900}} | options), app.local_url)
        )
        return drivers[-1]

    yield new_visitor
    for driver in drivers:
        driver.page.close()
        assert not driver.faults


@pytest.fixture
def editor(visit):
    return visit().open(EXAMPLES / "open.jpg")
