import os
import socket
import subprocess
import sys

import pytest
from huggingface_hub import SpaceCard

from gesturegan.cli import main
from gesturegan.networks.checkpoint import FILES, SHIPPED
from tests.stand_in_hub import TOKEN, stand_in_hub
from tests.support import EXAMPLES, ROOT


@pytest.fixture(scope="module")
def hub():
    with stand_in_hub() as server:
        yield server


@pytest.fixture
def command(hub, tmp_path):
    """A process of its own, since `huggingface_hub` reads its address once, on import."""

    def run(*arguments, folder=ROOT, **changes):
        settings = {
            "HF_ENDPOINT": hub.address,
            "HF_HOME": str(tmp_path / "hf"),
            "HF_TOKEN": TOKEN,
            "HF_HUB_DISABLE_XET": "1",
        }
        environment = os.environ | settings | {"HF_HUB_DISABLE_TELEMETRY": "1"} | changes
        result = subprocess.run(
            [sys.executable, "-m", "gesturegan", *arguments],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        return result.stderr.splitlines()[-1] if result.returncode else "done"

    return run


def repose(tmp_path, checkpoint):
    return "repose", EXAMPLES / "open.jpg", "--to", "V", "-o", tmp_path / "out.png", "--checkpoint", checkpoint


def test_a_published_space_runs_on_a_published_model(hub, command, tmp_path):
    assert command("publish", "model", "us/model", "--private") == "done"
    assert hub.repos["us/model"]["files"] == {name: (SHIPPED / name).read_bytes() for name in [*FILES, "README.md"]}
    assert command("publish", "space", "us/app", "--checkpoint", "us/model", "--hardware", "t4-small") == "done"
    assert hub.repos["us/app"]["hardware"] == "t4-small"

    for name, data in hub.repos["us/app"]["files"].items():
        (path := tmp_path / "space" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert not list((tmp_path / "space").rglob("generator.safetensors"))
    assert "us/model" in (tmp_path / "space" / "app.py").read_text()
    assert command(*repose(tmp_path, "us/model"), folder=tmp_path / "space", HF_HOME=str(tmp_path / "empty")) == "done"
    assert "is public" in command("publish", "space", "us/app", "--private")


def test_hub_troubles_say_what_to_do(command, tmp_path):
    assert "Check the name" in command(*repose(tmp_path, "us/unknown"))
    assert "Check the id and your token" in command("publish", "model", "us/other", HF_TOKEN="hf_wrong")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "Check the connection" in command(
            *repose(tmp_path, "us/model"), HF_ENDPOINT=f"http://127.0.0.1:{closed.getsockname()[1]}"
        )


def test_a_dry_run_lays_out_a_whole_space(tmp_path):
    main(["publish", "space", "us/app", "--dry-run", str(tmp_path / "space")])
    card = SpaceCard.load(tmp_path / "space" / "README.md").data
    assert (card.sdk, card.python_version, card.app_file) == ("gradio", "3.11", "app.py")
    for name in (
        "requirements.txt",
        "packages.txt",
        "checkpoints/generator.safetensors",
        "checkpoints/recognition/signs.safetensors",
        "gesturegan/web/static/main.js",
    ):
        assert (tmp_path / "space" / name).read_bytes() == (ROOT / name).read_bytes()


def test_zero_gpu_is_refused_with_the_reason():
    with pytest.raises(SystemExit, match="call by call"):
        main(["publish", "space", "us/app", "--hardware", "zero-a10g", "--dry-run"])
