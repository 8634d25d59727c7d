"""The calls that the second tab makes."""

import io
import secrets
from dataclasses import dataclass, field
from threading import Lock

import numpy as np
from cachetools import TTLCache
from PIL import Image

from gesturegan.errors import InputError
from gesturegan.photos import read_photo
from gesturegan.recognition.recognizer import Recognizer
from gesturegan.recognition.signs import SignReader
from gesturegan.recognition.transcript import Transcript
from gesturegan.recognition.views import Views
from gesturegan.recognition.watcher import Reading, Watcher
from gesturegan.web.messages import MAX_LIVE_SIDE, Frame, Still, Watch
from gesturegan.web.replies import for_screen
from gesturegan.web.shelf import Gone
from gesturegan.web.uploads import uploaded

MAX_STREAMS = 6  # each holds a detector of its own
IDLE_SECONDS = 10


@dataclass
class Stream:
    watcher: Watcher
    views: Views
    transcript: Transcript = field(default_factory=Transcript)


class ReadingService:
    def __init__(self, recognizer: Recognizer) -> None:
        self.recognizer = recognizer
        self.streams: TTLCache[str, Stream] = TTLCache(MAX_STREAMS, IDLE_SECONDS)
        self.lock = Lock()

    def sweep(self) -> None:
        with self.lock:
            self.streams.expire()

    def watch(self, message: Watch) -> dict:
        """Begin a stream of frames, in place of the visitor's last."""
        token, stream = (
            secrets.token_urlsafe(),
            Stream(self.recognizer.watch(message.mode), views_over(message.background)),
        )
        with self.lock:
            self.streams.pop(message.token, None)
            if len(self.streams) >= MAX_STREAMS:
                raise InputError("Too many cameras and videos are being read just now. Try again in a moment.")
            self.streams[token] = stream
        return {"token": token}

    def see(self, message: Frame) -> dict:
        with self.lock:
            if not (stream := self.streams.get(message.token)):
                raise Gone
            self.streams[message.token] = stream  # its time starts again
        frame = read_photo(io.BytesIO(message.jpeg), max_pixels=MAX_LIVE_SIDE**2)
        stream.watcher.signs = SignReader(self.recognizer.signs, message.mode)
        reading = stream.watcher.see(frame, message.seconds)
        stream.transcript.add(message.seconds, reading)
        return reply(reading, stream.views.draw(message.view, frame, reading)) | {"motion": stream.transcript.motion}

    def still(self, message: Still) -> dict:
        photo, views = small_photo(message.path), views_over(message.background)
        reading = self.recognizer.read(photo, message.mode)
        return reply(reading, views.draw(message.view, photo, reading))


def views_over(background: str) -> Views:
    return Views(small_photo(background) if background else None)


def small_photo(upload: str) -> np.ndarray:
    with uploaded(upload) as path:
        photo = Image.fromarray(read_photo(path))
    photo.thumbnail((1600, 1600))
    return np.asarray(photo)


def reply(reading: Reading, picture: np.ndarray) -> dict:
    return {
        "picture": for_screen(Image.fromarray(picture)),
        "sign": str(reading.sign) if reading.pose else "no hand",
        "confidence": reading.sign.confidence if reading.sign.name else 0,
        "motion": "",
        "typed": reading.typed,
    }
