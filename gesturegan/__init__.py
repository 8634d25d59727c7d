"""Re-pose a hand in a photo by moving its 21 keypoints."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gesturegan.errors import InputError

if TYPE_CHECKING:
    from gesturegan.hands.pose import Pose
    from gesturegan.recognition.recognizer import Recognizer
    from gesturegan.synthesis.model import GestureGAN
    from gesturegan.synthesis.scene import Scene

__all__ = ["GestureGAN", "InputError", "Pose", "Recognizer", "Scene"]

_HOMES = {
    "GestureGAN": "synthesis.model",
    "Pose": "hands.pose",
    "Recognizer": "recognition.recognizer",
    "Scene": "synthesis.scene",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `gesturegan --help` does not wait for torch.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
