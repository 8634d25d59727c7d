import json as json_text
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from gesturegan.errors import InputError
from gesturegan.files import refuse_to_overwrite, replacing
from gesturegan.photos import photos_in, read_photo, write_photo
from gesturegan.recognition.recognizer import Recognizer
from gesturegan.recognition.signs import Mode
from gesturegan.recognition.transcript import Transcript
from gesturegan.recognition.views import ViewName, Views, captioned
from gesturegan.videos import VIDEO_SUFFIXES, timed_frames, write_animation

FRAMES_PER_SECOND = 30
MAX_SIDE = 1280


def run(
    files: list[Path],
    json: bool,
    mode: Mode,
    out: Path | None,
    view: ViewName,
    background: Path | None,
    recognizer: Path | None,
) -> None:
    files = [path for named in files for path in (photos_in(named) or [named] if named.is_dir() else [named])]
    if out and len(files) > 1:
        raise InputError("-o takes one file at a time.")
    refuse_to_overwrite(filter(None, [out]), filter(None, [*files, background]))
    model, views, failures = Recognizer(recognizer), Views(read_photo(background) if background else None), 0
    model.watch(mode)  # refuses a mode that has no signs, once and not for every file
    for path in files:
        try:
            read = read_video if path.suffix.lower() in VIDEO_SUFFIXES else read_still
            fields, summary = read(model, path, mode, out, view, views)
        except InputError as error:
            fields, summary, failures = {"sign": None, "error": str(error)}, "", failures + 1
            print(f"{path}: {error}", file=sys.stderr)
        if json or summary:
            print(json_text.dumps({"file": str(path)} | fields) if json else f"{path}: {summary}", flush=True)
    if failures:
        raise InputError(f"{failures} of {len(files)} files could not be read.")


def read_still(
    model: Recognizer, path: Path, mode: Mode, out: Path | None, view: ViewName, views: Views
) -> tuple[dict, str]:
    pixels = read_photo(path)
    reading = model.read(pixels, mode)
    sign, side = reading.sign, reading.pose and reading.pose.side
    summary = f"{sign} ({sign.confidence:.0%})" if sign.name else "no sign" if side else "no hand"
    if out:
        write_photo(captioned(views.draw(view, pixels, reading), summary), out)
    return {"sign": sign.name, "also": sign.also, "confidence": round(sign.confidence, 3), "hand": side}, summary


def read_video(
    model: Recognizer, path: Path, mode: Mode, out: Path | None, view: ViewName, views: Views
) -> tuple[dict, str]:
    if out and out.suffix.lower() != ".mp4":
        raise InputError("The annotated video's name must end in .mp4.")
    watcher, transcript = model.watch(mode), Transcript()

    def annotated() -> Iterator[Image.Image]:
        written = 0
        for seconds, frame in timed_frames(path, FRAMES_PER_SECOND, MAX_SIDE):
            reading = watcher.see(frame, seconds)
            transcript.add(seconds, reading)
            if out:
                picture = captioned(views.draw(view, frame, reading), transcript.caption(reading, watcher.text))
                while written <= round(seconds * FRAMES_PER_SECOND):  # a slower video's frames are repeated
                    written += 1
                    yield picture

    if out:
        with replacing(out) as draft, draft.open("wb") as file:
            write_animation(annotated(), file, out.suffix, FRAMES_PER_SECOND)
    else:
        list(annotated())
    motions = ", ".join(event["motion"] for event in transcript.motions)
    fields = {"text": watcher.text, "signs": transcript.signs, "motions": transcript.motions}
    return fields, f"{watcher.text or 'no sign'}; {motions or 'no motion'}"
