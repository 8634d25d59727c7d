"""Finding a checkpoint's folder."""

from pathlib import Path

from gesturegan.errors import InputError
from gesturegan.networks.checkpoint import FILES, SHIPPED


def checkpoint_folder(name: str | Path | None) -> Path:
    """The shipped checkpoint, a folder, or a Hugging Face model fetched into the hub's cache."""
    if not name:
        return SHIPPED
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    if isinstance(name, Path) or name.count("/") != 1 or name.startswith((".", "/", "~")) or Path(name).exists():
        raise InputError(f"There is no checkpoint folder at {name}. Give a folder, or a hub id such as user/model.")

    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError

    try:
        return Path(snapshot_download(name, allow_patterns=FILES))
    except (RepositoryNotFoundError, HFValidationError) as error:
        raise InputError(
            f"{name} is neither a folder nor a model on the hub. Check the name, and log in if it is private."
        ) from error
    except OSError as error:
        raise InputError(
            f"{name} could not be fetched from the hub. Check the connection, or give a folder."
        ) from error
