"""Results travel in the reply itself, so none is ever stored on the server."""

import base64
import io
import mimetypes

from PIL import Image


def data_url(data: bytes, suffix: str) -> str:
    return f"data:{mimetypes.types_map[suffix]};base64,{base64.b64encode(data).decode()}"


def for_screen(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=90)
    return data_url(file.getvalue(), ".jpg")
