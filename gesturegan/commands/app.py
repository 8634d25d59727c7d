from gesturegan.synthesis.model import GestureGAN
from gesturegan.web.page import launch


def run(checkpoint: str | None, host: str | None, port: int | None) -> None:
    launch(GestureGAN.from_pretrained(checkpoint), host, port).block_thread()
