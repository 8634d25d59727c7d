"""Taking turns. The page's calls bypass Gradio's queue, so they wait here."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.responses import JSONResponse, Response

from gesturegan.errors import InputError
from gesturegan.web.shelf import Gone

Message = TypeVar("Message", bound=BaseModel)
MAX_WAITING = 64
MAX_WAITING_EACH = 2


class Lane:
    """One thread that serves calls in their order. No visitor may hold more than two places in the line."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(max_workers=1)
        self.waiting: Counter[str] = Counter()

    async def run(self, visitor: str, job: Callable[[], Any]) -> Any:
        if self.waiting[visitor] >= MAX_WAITING_EACH or self.waiting.total() >= MAX_WAITING:
            raise InputError("The server is busy. Try again in a moment.")
        self.waiting[visitor] += 1
        try:
            return await asyncio.wrap_future(self.thread.submit(job))
        finally:
            self.waiting -= Counter([visitor])

    async def answer(self, handler: Callable[[Message], dict], kind: type[Message], data: Any) -> dict:
        """Errors come back as values, since Gradio drops those that are raised."""
        try:
            message, arrived = kind.model_validate(data), time.perf_counter()
            visitor = getattr(message, "token", "") or getattr(message, "path", "")
            reply = await self.run(visitor, lambda: handler(message))
            return reply | {"milliseconds": 1000 * (time.perf_counter() - arrived)}  # the page paces a drag by it
        except Gone:
            return {"gone": True}
        except InputError as error:
            return {"error": str(error)}
        except ValidationError:
            return {"error": "The page sent something that the server does not accept."}
        except Exception:
            logging.getLogger(__name__).exception("%s failed", handler.__name__)
            return {"error": "Something went wrong on the server. Your work is unchanged."}

    def serve(self, handler: Callable[[Message], dict], kind: type[Message]) -> Callable[[Any], Awaitable[Response]]:
        """A function for the page to call, under the handler's name."""

        async def call(data: Any) -> Response:
            # Given a dict, FastAPI would inspect every number in it.
            return JSONResponse(await self.answer(handler, kind, data))

        call.__name__ = handler.__name__
        return call
