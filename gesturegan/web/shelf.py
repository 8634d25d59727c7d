"""The open photos of all visitors, in memory only."""

import secrets
import time
from collections.abc import Callable
from threading import Lock

from cachetools import TTLCache

from gesturegan.synthesis.scene import Scene

KEEP_SECONDS = 30 * 60
CAPACITY_BYTES = 1600 * 2**20


class Gone(Exception):
    """The photo is no longer held. The page sends it again and carries on."""


def bytes_held(scene: Scene) -> int:
    """The photo with its smaller copies, and an allowance for its hands' maps."""
    return scene.photo.nbytes * 4 // 3 + max(1, len(scene.hands)) * 14 * 2**20


class Shelf:
    def __init__(self, capacity: int = CAPACITY_BYTES, clock: Callable[[], float] = time.monotonic) -> None:
        self.scenes: TTLCache[str, Scene] = TTLCache(capacity, KEEP_SECONDS, clock, bytes_held)
        self.lock = Lock()

    def put(self, scene: Scene, token: str | None = None) -> str:
        """Hold a scene, dropping the least recently used ones to make room. Its time starts again."""
        token = token or secrets.token_urlsafe()
        with self.lock:
            self.scenes[token] = scene
        return token

    def get(self, token: str) -> Scene:
        with self.lock:
            scene = self.scenes.get(token)
        if scene is None:
            raise Gone
        return scene

    def sweep(self) -> None:
        with self.lock:
            self.scenes.expire()
