import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx2
import numpy as np
import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from PIL import Image

from gesturegan import InputError
from gesturegan.hands.presets import preset
from gesturegan.web.lanes import Lane
from gesturegan.web.shelf import KEEP_SECONDS, Gone, Shelf, bytes_held
from tests.support import EXAMPLES


@pytest.fixture
def http(app):
    with httpx2.Client(base_url=f"{app.local_url}gradio_api/", timeout=30) as client:
        yield client


@pytest.fixture
def call(app, http):
    component = next(each["id"] for each in app.config["components"] if each["type"] == "html")

    def send(name, data):
        body = json.dumps({"data": data, "component_id": component, "fn_name": name, "session_hash": "test"})
        return http.post("component_server/", content=body, headers={"Content-Type": "application/json"}).json()

    return send


@pytest.fixture
def opened(http, call):
    (path,) = http.post("upload", files={"files": ("photo", (EXAMPLES / "open.jpg").read_bytes())}).json()
    return call("open", {"path": path}) | {"path": path}


def test_it_listens_on_this_computer_only(app):
    assert app.server_name == "127.0.0.1"


def test_an_upload_is_deleted_once_read(opened):
    assert opened["found"] and not Path(opened["path"]).exists()


def test_only_uploads_can_be_opened(call, tmp_path):
    Image.new("RGB", (50, 50)).save(tmp_path / "private.png")
    assert "error" in call("open", {"path": str(tmp_path / "private.png")})
    assert (tmp_path / "private.png").exists()


def test_a_photo_needs_its_token(call, opened):
    assert call("export", {"token": opened["token"][:-1], "hands": opened["hands"], "kind": "png"}) == {"gone": True}


@pytest.mark.parametrize(
    "changes",
    [
        {"action": {"kind": "drag", "joint": 21, "to": [0, 0], "free": False}},
        {"action": {"kind": "drag", "joint": 8, "to": [float("nan"), 0], "free": False}},
        {"action": {"kind": "preset", "name": "<script>"}},
        {"action": {"kind": "camera", "jpeg": "?a"}},
        {"action": {"kind": "file", "name": "a\0b"}},
        {"action": {"kind": "unknown"}},
        {"active": 1},
        {"max_side": 10**6},
        {"region": [5, 5, 5, 5]},
        {"hands": []},
        {"hands": [{"side": "left", "source": [[0, 0, 0]] * 21, "target": [[0, 0, 0]] * 21}]},
    ],
)
def test_a_bad_value_is_refused_and_breaks_nothing(call, opened, changes):
    good = {"token": opened["token"], "hands": opened["hands"], "action": {"kind": "show"}}
    assert "went wrong" not in call("edit", good | changes)["error"]
    assert "picture" in call("edit", good)


def test_a_huge_call_and_a_url_are_refused(app, http, call):
    assert "too large" in call("open", {"path": "x" * 5_000_000})["error"]
    photo = {"path": f"{app.local_url}favicon.ico", "meta": {"_type": "gradio.FileData"}}
    assert "fetches no URL" in http.post("call/repose", json={"data": [photo, "fist", 0]}).json()["error"]


def test_gradio_client_can_repose(app, scene):
    client, photo = Client(app.local_url, analytics_enabled=False), handle_file(EXAMPLES / "open.jpg")
    target = preset("fist", scene.hand())
    for pose in ("fist", json.dumps(target.points.tolist())):
        assert np.array_equal(Image.open(client.predict(photo, pose, api_name="/repose")), scene.render(target))
    with pytest.raises(AppError, match="no preset"):
        client.predict(photo, str(EXAMPLES / "poses.json"), api_name="/repose")


def test_the_shelf_drops_the_oldest_photo_and_any_that_is_idle(scene):
    now = [0]
    shelf = Shelf(2 * bytes_held(scene), lambda: now[0])
    first, second, third = (shelf.put(scene) for _ in range(3))
    with pytest.raises(Gone):
        shelf.get(first)
    now[0] = KEEP_SECONDS - 1
    shelf.put(scene, third)
    now[0] += 2
    shelf.sweep()
    assert list(shelf.scenes) == [third] != [second]


def test_a_greedy_visitor_cannot_crowd_out_another():
    async def rush():
        lane, gate = Lane(), Event()
        calls = [asyncio.create_task(lane.run(visitor, gate.wait)) for visitor in ["greedy"] * 9 + ["patient"]]
        await asyncio.sleep(0)
        gate.set()
        return await asyncio.gather(*calls, return_exceptions=True)

    with ThreadPoolExecutor() as pool:  # Playwright keeps an event loop running in this thread
        *greedy, patient = pool.submit(asyncio.run, rush()).result()
    assert patient is True and sum(isinstance(result, InputError) for result in greedy) == 7
