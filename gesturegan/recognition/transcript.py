"""What a video has shown so far."""

from gesturegan.recognition.watcher import Reading

MOTION_SECONDS = 1.5  # for which a motion's name stays up
CAPTION_LETTERS = 20


class Transcript:
    def __init__(self) -> None:
        self.signs: list[dict] = []
        self.motions: list[dict] = []
        self.motion = ""
        self.motion_at = 0.0

    def add(self, seconds: float, reading: Reading) -> None:
        sign, motion, when = reading.sign, reading.motion, {"seconds": round(seconds, 2)}
        if reading.typed.strip():
            self.signs.append(when | {"sign": sign.name, "also": sign.also, "confidence": round(sign.confidence, 3)})
        if motion:
            self.motion, self.motion_at = motion.name.replace("_", " ") + ("" if motion.ended else "?"), seconds
            if motion.ended:
                self.motions.append(when | {"motion": motion.name})
        elif self.motion.endswith("?") or abs(seconds - self.motion_at) > MOTION_SECONDS:
            self.motion = ""

    def caption(self, reading: Reading, text: str) -> str:
        sign = reading.sign
        shown = f"{sign} {sign.confidence:.0%}" if sign.name else str(sign)
        return f"{shown}    {self.motion}\n{text[-CAPTION_LETTERS:]}"
