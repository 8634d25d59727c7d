import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from huggingface_hub import HfApi, SpaceHardware, get_token
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import validate_repo_id

from gesturegan.errors import InputError
from gesturegan.publishing import stage_model, stage_space
from gesturegan.synthesis.hub import checkpoint_folder


def run(
    kind: str, repo: str, checkpoint: str | None, hardware: str | None, private: bool, dry_run: Path | bool
) -> None:
    try:
        validate_repo_id(repo)
    except HFValidationError:
        raise InputError(f"{repo} is not a hub id. One looks like user/name.") from None
    machine = space_hardware(kind, hardware) if hardware else None
    with TemporaryDirectory() as temporary:
        folder, weights = Path(temporary), checkpoint_folder(checkpoint)
        if kind == "model":
            stage_model(weights, folder)
        else:
            stage_space(checkpoint if checkpoint and not Path(checkpoint).expanduser().is_dir() else weights, folder)
        if not dry_run:
            print(upload(folder, kind, repo, machine, private))
            return
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            print(f"{path.stat().st_size:>10,}  {path.relative_to(folder)}")
        if isinstance(dry_run, Path):
            shutil.copytree(folder, dry_run)
        print(f"Nothing was uploaded. These files would go to the {kind} {repo}.")


def space_hardware(kind: str, name: str) -> SpaceHardware:
    if kind != "space":
        raise InputError("Only a Space has hardware.")
    if name.startswith("zero"):
        raise InputError(
            "ZeroGPU lends a GPU call by call, which is too slow for a live drag. Use a CPU or a dedicated GPU."
        )
    if name not in (names := [hardware.value for hardware in SpaceHardware if not hardware.value.startswith("zero")]):
        raise InputError(f"There is no such hardware. Choose one of {', '.join(names)}.")
    return SpaceHardware(name)


def upload(folder: Path, kind: str, repo: str, hardware: SpaceHardware | None, private: bool) -> str:
    if not get_token():
        raise InputError("Log in to Hugging Face first, with `hf auth login` or by setting HF_TOKEN.")
    hub = HfApi()
    try:
        url = hub.create_repo(
            repo, repo_type=kind, private=private, exist_ok=True, space_sdk="gradio" if kind == "space" else None
        )
        # `private` only applies to a repository that is new.
        if private and not hub.repo_info(url.repo_id, repo_type=kind).private:
            raise InputError(f"{url.repo_id} exists and is public, so nothing was uploaded. Make it private first.")
        hub.upload_folder(repo_id=url.repo_id, repo_type=kind, folder_path=folder, commit_message="Publish GestureGAN")
        if hardware:
            hub.request_space_hardware(url.repo_id, hardware)
    except HfHubHTTPError as error:
        raise InputError(
            f"The hub refused ({error.server_message or error.response.status_code}). Check the id and your token."
        ) from error
    except httpx2.TransportError as error:
        raise InputError("The hub could not be reached. Check the connection.") from error
    return str(url)
