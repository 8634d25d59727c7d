"""Two limits that Gradio has no setting for."""

import json
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gesturegan.hands.pose_files import MAX_JSON_BYTES

MAX_BODY_BYTES = 2 * MAX_JSON_BYTES


class Guard:
    """Refuses a large request that is not an upload, and a file given by URL, which Gradio would fetch."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST" or scope["path"].endswith("/gradio_api/upload"):
            return await self.app(scope, receive, send)
        body = b""
        async for chunk in Request(scope, receive).stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                return await JSONResponse({"error": "The request is too large."}, 413)(scope, receive, send)
        if names_a_remote_file(body):
            return await JSONResponse({"error": "Upload the photo itself. This server fetches no URL."}, 400)(
                scope, receive, send
            )
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, replay, send)


def names_a_remote_file(body: bytes) -> bool:
    paths = []

    def note_path(fields: dict[str, Any]) -> None:
        paths.append(str(fields.get("path")))

    try:
        json.loads(body, object_hook=note_path)
    except (ValueError, RecursionError):
        return False  # Gradio refuses it
    return any("://" in path for path in paths)
