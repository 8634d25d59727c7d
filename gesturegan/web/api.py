"""The `/repose` endpoint, for `gradio_client`."""

from pathlib import Path

import gradio as gr
from PIL import Image

from gesturegan.errors import InputError
from gesturegan.hands.presets import preset
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.targets import from_json


def add_endpoint(model: GestureGAN) -> None:
    def repose(photo: str, pose: str, hand: int = 0) -> Image.Image:
        """Give a photo's hand another pose: a preset's name, or the text of a JSON pose file."""
        try:
            scene = model.open(Path(photo or ""))
            pose, hand = pose or "", hand or 0
            is_json = pose.lstrip("\ufeff \r\n\t").startswith(("{", "["))
            return scene.render(
                {hand: from_json(scene, pose.encode(), hand) if is_json else preset(pose, scene.hand(hand))}
            )
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None

    gr.Button(visible=False).click(
        repose,
        [
            gr.File(label="photo", visible=False),
            gr.Textbox(label="pose", visible=False),
            gr.Number(0, label="hand", precision=0, visible=False),
        ],
        gr.Image(label="result", format="png", visible=False),
        api_name="repose",
    )
