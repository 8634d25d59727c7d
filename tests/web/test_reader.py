import base64

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gesturegan import InputError
from gesturegan.hands.presets import preset
from gesturegan.photos import encode_photo
from gesturegan.web.messages import Frame, Watch
from gesturegan.web.reading import MAX_STREAMS, ReadingService
from gesturegan.web.shelf import Gone
from tests.support import EXAMPLES, write_video


@pytest.fixture
def tab(visit):
    driver = visit()
    driver.page.get_by_role("tab", name="Read gestures").click()
    driver.page.wait_for_function("!!document.querySelector('[data-do=webcam]')?.onclick")
    return driver


def shown(tab, name):
    return expect(tab.page.locator(f'.gg-reader [data-part="{name}"]'))


def test_the_webcam_is_read_and_stops_when_the_tab_is_left(tab):
    tab.press("Webcam")
    shown(tab, "sign").to_have_text("V / 2", timeout=30_000)
    shown(tab, "text").to_have_value("V", timeout=30_000)
    tab.page.get_by_label("Signs to read").select_option("digits")
    shown(tab, "text").to_have_value("V2", timeout=30_000)
    tab.page.get_by_role("tab", name="Edit a hand").click()
    tab.page.wait_for_function("document.querySelector('.gg-reader video').srcObject === null")


def test_a_video_is_spelled_and_a_photo_gets_a_new_background(tab, scene, tmp_path):
    frames = [np.array(scene.render(preset(letter, scene.hand()), max_side=360)) for letter in "LY"]
    tab.page.get_by_label("Video or photo to read").set_input_files(
        write_video(frames[:1] * 10 + frames[1:] * 8, tmp_path / "word.mp4", per_second=5)
    )
    shown(tab, "text").to_have_value("LY", timeout=30_000)

    tab.page.get_by_label("Video or photo to read").set_input_files(EXAMPLES / "open.jpg")
    shown(tab, "sign").to_have_text("5", timeout=30_000)
    Image.new("RGB", (50, 50), "blue").save(tmp_path / "blue.png")
    tab.page.get_by_label("View", exact=True).select_option("background")
    tab.page.get_by_label("Background picture").set_input_files(tmp_path / "blue.png")
    tab.page.wait_for_function("""() => {
        const corner = new OffscreenCanvas(1, 1).getContext("2d");
        corner.drawImage(document.querySelector("canvas[data-read]"), 0, 0);
        const [red, green, blue] = corner.getImageData(0, 0, 1, 1).data;
        return red + green < 20 && blue > 240;
    }""")

    (tmp_path / "broken.mp4").write_bytes(b"rubbish")
    tab.page.get_by_label("Video or photo to read").set_input_files(tmp_path / "broken.mp4")
    shown(tab, "status").to_contain_text("cannot play", timeout=30_000)
    shown(tab, "text").to_have_value("LY")


def test_the_editor_names_the_sign_that_the_hand_makes(editor):
    made = expect(editor.page.locator('[data-part="made-sign"]'))
    made.to_have_text("ASL sign: 5")
    editor.press("peace")
    made.to_have_text("ASL sign: V / 2", timeout=30_000)


def test_streams_need_their_token_and_are_limited_in_number_and_size(recognizer):
    service = ReadingService(recognizer)
    tokens = [service.watch(Watch(mode="both"))["token"] for _ in range(MAX_STREAMS)]
    with pytest.raises(InputError, match="Too many"):
        service.watch(Watch(mode="both"))
    replacement = service.watch(Watch(mode="both", token=tokens[0]))["token"]

    def see(token, side):
        jpeg = base64.b64encode(encode_photo(Image.new("RGB", (side, side)), ".jpg"))
        return service.see(Frame(token=token, jpeg=jpeg, seconds=0, mode="both", view="contour"))

    assert see(replacement, 64)["sign"] == "no hand"
    with pytest.raises(Gone):
        see(tokens[0], 64)
    with pytest.raises(InputError, match="megapixels"):
        see(replacement, 2000)
