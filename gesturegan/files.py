"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gesturegan.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside `path`, which takes its place only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.getpid()}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Files are compared by identity, since links and case-blind disks give one file many names."""

    def identity(path: Path) -> tuple[int, int]:
        return path.stat().st_dev, path.stat().st_ino

    taken = {identity(path) for path in inputs if path.exists()}
    for path in outputs:
        if path.exists() and identity(path) in taken:
            raise InputError(f"{path} is an input, and would be overwritten. Choose another name for the result.")


def bundled(name: str) -> Path:
    """A top-level file or folder of the repository. An installed package holds it inside itself."""
    package = Path(__file__).parent
    return package / name if (package / name).exists() else package.parent / name
