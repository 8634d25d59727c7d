"""Many visitors dragging at once, against an app that this script starts on loopback.

python -m benchmarks.visitors [--visitors 20] [--minutes 5]

Each opens a 12-megapixel photo with a colour of its own in one corner, and checks for it in every frame.
It drags for a few seconds, lets go, asks for the full-size picture, and starts again.
"""

import argparse
import base64
import io
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import httpx2
import numpy as np
from PIL import Image

from benchmarks import driving
from gesturegan.files import bundled

DRAG_SECONDS = 6


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong_photos: int = 0


def visit(address: str, seconds: float, number: int) -> Tally:
    client, tally = httpx2.Client(base_url=f"{address}gradio_api/", timeout=120), Tally()
    components = client.get(f"{address}config").json()["components"]
    component = next(each["id"] for each in components if each["type"] == "html")

    def call(name: str, data: dict) -> dict:
        body = {"data": data, "component_id": component, "fn_name": name, "session_hash": str(number)}
        reply = client.post("component_server/", json=body).raise_for_status().json()
        if "error" in reply or "gone" in reply:
            tally.errors.append(str(reply))
        return reply

    colour = tuple(60 * (number // 5**place % 5) for place in range(3))
    photo, file = Image.open(bundled("assets") / "examples" / "open.jpg").resize((3024, 4032)), io.BytesIO()
    photo.paste(colour, (0, 0, 400, 400))
    photo.save(file, "JPEG")
    (path,) = client.post("upload", files={"files": (secrets.token_hex(), file.getvalue())}).json()
    opened = call("open", {"path": path})
    state, end = {"token": opened["token"], "hands": opened["hands"]}, time.monotonic() + seconds
    tip = np.array(opened["hands"][0]["source"][8][:2])
    while time.monotonic() < end:
        release, reply = time.monotonic() + DRAG_SECONDS, state
        while (now := time.monotonic()) < release:
            to = tip + 300 * np.array([np.sin(now), 1 + np.cos(now)])
            reply = call("edit", state | {"action": {"kind": "drag", "joint": 8, "to": to.tolist(), "free": False}})
            tally.waits.append(time.monotonic() - now)
            if "picture" in reply:
                frame = Image.open(io.BytesIO(base64.b64decode(reply["picture"].split(",")[1])))
                tally.wrong_photos += np.abs(np.asarray(frame)[10, 10] - np.array(colour)).max() > 20
        call("export", state | {"hands": reply.get("hands", state["hands"]), "kind": "screen"})
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--minutes", type=float, default=5)
    arguments = parser.parse_args()
    with driving.running_app() as (address, pid), ThreadPoolExecutor(arguments.visitors) as pool:
        tallies = list(pool.map(partial(visit, address, 60 * arguments.minutes), range(arguments.visitors)))
        peak = driving.peak_megabytes(pid)
    frames, waits = [len(tally.waits) for tally in tallies], [wait for tally in tallies for wait in tally.waits]
    errors = [error for tally in tallies for error in tally.errors]
    print(f"Frames for each visitor: {min(frames)} to {max(frames)}")
    print(f"Wait for a frame: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
    print(f"Errors: {len(errors)} {set(errors) or ''}")
    print(f"Frames of another's photo: {sum(tally.wrong_photos for tally in tallies)}")
    print(f"Server's peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
