"""The page in a real browser."""

import base64
import io
import re

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gesturegan import Pose
from gesturegan.hands import kinematics
from gesturegan.hands.detector import find_hands, separation
from gesturegan.hands.presets import PRESETS, preset
from gesturegan.hands.wrist import placement
from gesturegan.photos import read_photo
from gesturegan.synthesis.animation import frame_count
from tests.support import EXAMPLES, difference


def travelled(one, other):
    return np.flatnonzero(np.linalg.norm((one.points - other.points)[:, :2], axis=1) > 0.01).tolist()


def test_upload_drag_download(editor, scene):
    page, before, start = editor.page, editor.canvas(), editor.place(8)
    expect(page.get_by_text("Running on the CPU")).to_be_visible()
    page.mouse.move(*start)
    page.mouse.down()
    for step in (1, 2, 3):
        frames = editor.frames()
        page.mouse.move(*start + [25 * step, 8 * step])
        editor.wait_for_frames(frames + 1)  # while the button is still down
    assert difference(editor.canvas(), before).max() > 50
    with page.expect_request(lambda request: '"screen"' in (request.post_data or "")):
        page.mouse.up()

    pose = editor.pose()
    assert travelled(pose, scene.hand()) == [6, 7, 8]
    assert np.array_equal(editor.picture(), scene.render(pose))
    assert editor.name == "open-reposed.png"
    editor.press("Reset")
    assert np.array_equal(editor.picture(), scene.photo)


def test_the_handle_does_not_wait_and_no_backlog_builds(editor):
    page, held, start = editor.page, [], editor.place(8)
    page.route("**/component_server/", lambda route: held.append(route))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*start + [70, 20], steps=20)
    assert np.allclose(editor.place(8), start + [70, 20], atol=1)
    page.wait_for_timeout(200)
    assert len(held) == 2
    with page.expect_request("**/component_server/") as third:
        held[0].continue_()
    second_to, third_to = (request.post_data_json["data"]["action"]["to"] for request in (held[1].request, third.value))
    assert third_to[0] - second_to[0] > 50


def test_a_frame_that_is_overtaken_does_not_take_the_pose_back(editor):
    page, held, start = editor.page, [], editor.place(8)
    page.route("**/component_server/", lambda route: route.continue_() if held else held.append(route))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*start + [5, 0])
    with page.expect_response("**/component_server/") as newer:
        page.mouse.move(*start + [70, 20])
    page.mouse.up()
    newest = newer.value.json()["hands"][0]["target"]
    held[0].continue_()
    assert np.allclose(editor.pose().points[:, :2], np.array(newest)[:, :2], atol=0.01)


def test_the_nearest_joint_is_picked_and_free_mode_moves_it_alone(editor, scene):
    editor.page.get_by_label("Move one point alone").check()
    editor.drag(11, (30, 0), grip=(14, 3))
    assert travelled(editor.pose(), scene.hand()) == [11]


def test_the_whole_hand_moves_turns_and_scales(editor, scene):
    editor.drag(0, (400, 0))
    assert abs(placement(editor.pose(), scene.hand())[0]) == pytest.approx(0.6 * scene.hand().palm_length)
    editor.drag(9, (-60, 0))
    assert placement(editor.pose(), scene.hand())[1] < -0.2
    editor.unfold()
    editor.slide("Turn", 0.3)
    editor.slide("Size", 0.25)
    assert placement(editor.pose(), scene.hand())[1:] == pytest.approx((0.3, 2**0.25))


def test_finger_controls(editor, scene):
    editor.unfold()
    editor.slide("Curl middle", 0.8)
    assert kinematics.curls(editor.pose())[2] == pytest.approx(0.8, abs=0.01)
    editor.press("Reset: middle")
    assert travelled(editor.pose(), scene.hand()) == []
    editor.slide("Spread", 0.1)
    assert kinematics.spread(editor.pose()) == pytest.approx(0.1, abs=0.01)
    editor.press("crossed")
    editor.press("Front: index")
    front = editor.picture()
    editor.press("Behind: index")
    assert difference(editor.picture(), front).max() > 10


def test_presets_undo_and_redo(editor, scene):
    assert editor.page.locator("[data-preset]").count() == len(PRESETS)
    editor.press("thumbs up")
    editor.unfold()
    editor.press("V")
    assert travelled(editor.pose(), preset("V", scene.hand())) == []
    editor.drag(8, (40, 40))
    editor.press("Undo")
    editor.page.keyboard.press("Control+z")
    assert travelled(editor.pose(), preset("thumbs-up", scene.hand())) == []
    editor.press("Redo")
    assert travelled(editor.pose(), preset("V", scene.hand())) == []


def test_the_keyboard_reaches_and_moves_every_joint(editor, scene):
    page, names = editor.page, set()
    page.get_by_label("Move one point alone").check()
    page.get_by_role("button", name="Download", exact=True).focus()
    for joint in range(21):
        page.keyboard.press("Tab")
        expect(page.locator(f'[data-joint="{joint}"]')).to_be_focused()
        names.add(page.locator(":focus").get_attribute("aria-label"))
        page.keyboard.press("ArrowRight")
    assert len(names) == 21
    steps = (editor.pose().points - scene.hand().points)[:, :2]
    assert steps[0, 0] > 2 and np.allclose(steps, [steps[0, 0], 0], atol=0.01)


def test_zoom_pan_hiding_and_comparing(editor):
    page = editor.page

    def length():
        return np.linalg.norm(editor.place(12) - editor.place(0))

    framed, tip = length(), editor.place(8)
    page.mouse.move(*tip)
    page.mouse.wheel(0, -300)
    page.wait_for_function(
        "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(1))))"
    )
    assert length() > 1.5 * framed and np.allclose(editor.place(8), tip, atol=1)
    editor.drag(8, (-40, 30), grip=(150, 0))
    assert np.allclose(editor.place(8), tip + [-40, 30], atol=1)
    editor.press("Whole")
    assert length() <= framed + 0.1
    editor.press("Hand")
    assert length() == pytest.approx(framed, abs=0.1)
    editor.press("Skeleton")
    expect(page.locator('[data-part="joints"]')).to_have_css("opacity", "0")

    original, frames = editor.canvas(), editor.frames()
    editor.press("fist")
    editor.wait_for_frames(frames + 1)
    page.get_by_role("button", name="Compare").hover()
    page.mouse.down()
    assert difference(editor.canvas(), original).max() < 3
    page.mouse.up()
    assert difference(editor.canvas(), original).max() > 50


def test_touch_and_pen_on_a_dark_phone(visit, scene):
    phone = visit(viewport={"width": 375, "height": 760}, has_touch=True, is_mobile=True, color_scheme="dark")
    phone.page.get_by_alt_text("Generated example: open").tap()
    devtools = phone.ready().page.context.new_cdp_session(phone.page)

    def touch(*moments):
        for kind, points in zip(("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True):
            fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch([phone.place(8)], [phone.place(8) + [35, 15]])
    assert travelled(phone.pose(), scene.hand()) == [6, 7, 8]
    tip = phone.place(20)
    for kind, (x, y) in (("mousePressed", tip), ("mouseMoved", tip - [20, -20]), ("mouseReleased", tip - [20, -20])):
        devtools.send(
            "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", "pointerType": "pen"}
        )
    assert travelled(phone.pose(), scene.hand()) == [6, 7, 8, 18, 19, 20]
    before, y = np.linalg.norm(phone.place(9) - phone.place(0)), phone.place(0)[1] + 45
    touch([(70, y), (110, y)], [(50, y), (130, y)])
    assert np.linalg.norm(phone.place(9) - phone.place(0)) == pytest.approx(2 * before, rel=0.05)
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "dark" in phone.page.locator("body").get_attribute("class")


def test_two_hands_keep_their_own_edits(visit, tmp_path):
    Image.fromarray(np.hstack([read_photo(EXAMPLES / f"{name}.jpg") for name in ("open", "peace")])).save(
        tmp_path / "two.png"
    )
    editor = visit().open(tmp_path / "two.png")
    start, first_tip = editor.poses((1200, 720)), editor.place(8)
    editor.press("Hand 2")
    editor.press("fist")
    assert editor.poses((1200, 720))[0] == start[0]
    editor.drag(8, (30, 10), grip=first_tip - editor.place(8))  # taking hold of the other hand picks it
    first, second = editor.poses((1200, 720))
    assert travelled(first, start[0]) == [6, 7, 8] and travelled(second, preset("fist", start[1])) == []


def test_correcting_keypoints_leaves_the_photo_as_it_is(editor, scene):
    editor.press("Keypoints in the wrong place?")
    expect(editor.page.get_by_label("Move one point alone")).to_be_checked()
    editor.drag(8, (9, 0))
    editor.page.get_by_label("Which side shows").select_option("back")
    expect(editor.page.get_by_label("Which hand")).to_have_value("left")
    editor.press("Done")
    assert editor.pose().side == "left" and travelled(editor.pose(), scene.hand()) == [8]
    assert np.array_equal(editor.picture(), scene.photo)
    editor.press("fist")
    assert difference(editor.picture(), scene.photo).max() > 50


def test_with_no_hand_there_is_a_skeleton_to_place(visit, tmp_path):
    Image.new("RGB", (600, 720), "grey").save(tmp_path / "wall.png")
    editor = visit().open(tmp_path / "wall.png")
    assert "No hand was found" in editor.status()
    start = editor.pose()
    editor.drag(0, (-150, 0))
    editor.drag(9, (0, 50))
    editor.press("Mirror")
    shift, _, scale = placement(editor.pose(), start)
    assert shift.real < -start.palm_length and scale < 0.8 and editor.pose().side == "left"
    editor.press("Add a hand")
    assert len(editor.poses()) == 2


def test_a_pose_comes_from_a_photo_a_file_or_the_webcam(editor, scene, tmp_path):
    peace = preset("peace", scene.hand())
    editor.unfold()
    editor.page.set_input_files('[data-part="pose-input"]', EXAMPLES / "peace.jpg")
    editor.page.wait_for_selector('.gg[aria-busy="false"]')
    copied = editor.pose()
    assert separation(peace, copied) < 0.1
    (tmp_path / "pose.json").write_bytes(editor.download('[data-export="openpose"]'))
    editor.press("Reset")
    editor.open(tmp_path / "pose.json")
    assert np.allclose(editor.pose().points, copied.points)
    editor.press("Reset")
    frames = editor.frames()
    editor.press("Follow the webcam")
    editor.wait_for_frames(frames + 6)
    editor.press("Stop")
    assert separation(peace, editor.pose()) < 0.1


def test_a_photo_can_be_snapped_or_pasted(visit, scene):
    editor = visit()
    editor.press("Use the camera")
    editor.page.wait_for_function("document.querySelector('video').currentTime > 0")
    editor.press("Take photo")
    assert editor.ready().pose().side == "right"  # the camera's left hand, mirrored as in the preview
    editor.page.evaluate(
        """data => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], "<b>x.jpg"));
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        base64.b64encode((EXAMPLES / "open.jpg").read_bytes()).decode(),
    )
    editor.page.wait_for_selector('.gg[aria-busy="false"]')
    assert np.array_equal(editor.picture(), scene.photo)


def test_every_format_downloads(editor, scene):
    editor.unfold()
    editor.press("fist")
    assert editor.picture('[data-export="jpg"]').format == "JPEG"
    assert editor.picture('[data-export="hand"]').getchannel("A").getextrema() == (0, 255)
    assert editor.picture('[data-export="skeleton"]').getpixel(tuple(scene.hand().points[0, :2].astype(int))) == (
        0,
        0,
        255,
    )
    editor.press("Save this pose")
    editor.press("peace")
    editor.press("Save this pose")
    editor.press("Remove saved pose 1")
    gif = editor.picture('[data-animate="gif"]')
    gif.seek(9)
    assert separation(preset("peace", scene.hand()), find_hands(np.asarray(gif.convert("RGB")))[0]) < 0.1
    editor.page.get_by_label("Word to fingerspell").fill("hi")
    with av.open(io.BytesIO(editor.download('[data-animate="mp4"]'))) as video:
        assert video.streams.video[0].frames == frame_count(2)


def test_a_bad_file_and_a_dropped_photo_lose_no_work(editor, shelf, scene, tmp_path):
    editor.press("peace")
    pose = editor.pose()
    (tmp_path / "text.jpg").write_text("not a photo")
    assert "not a photo" in editor.open(tmp_path / "text.jpg").status()
    shelf.scenes.clear()
    assert np.array_equal(editor.picture(), scene.render(Pose(pose.points)))


def test_the_shared_inputs_through_the_upload(editor, inputs):
    for path in sorted((inputs / "photos").iterdir()):
        assert ("No hand" if path.stem == "no-hand" else "Drag a fingertip") in editor.open(path).status(), path.name
        assert np.array_equal(editor.picture(), read_photo(path)), path.name
    editor.open(inputs / "photos" / "clean.png")
    poses = [editor.open(path).poses((480, 640))[0] for path in sorted((inputs / "poses").iterdir())]
    assert max(separation(poses[0], pose) for pose in poses) < 0.01
    for path in (inputs / "refuse").iterdir():
        editor.press("Skeleton")  # any press clears the last error
        editor.open(path)
        expect(editor.page.locator(".gg-error")).to_have_text(re.compile(r"^(The|A hand) .*\.$"))
        assert editor.poses((480, 640))[0] == poses[-1]
