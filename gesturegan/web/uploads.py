"""Files that Gradio has received."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gradio.utils import get_upload_folder

from gesturegan.errors import InputError


@contextmanager
def uploaded(name: str) -> Iterator[Path]:
    """The upload at a path that the page names, deleted once it has been read."""
    path = Path(name).resolve()
    if path.parent.parent != Path(get_upload_folder()).resolve() or not path.is_file():
        raise InputError("The upload did not arrive. Try again.")
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
