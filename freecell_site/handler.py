"""Answering a request with one visit to a thread.

Under ASGI, Django goes to a thread and back for each half of each middleware: twenty visits,
which make a REST move a third dearer. `benchmarks.stock_handler` shows it.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from asgiref.sync import ThreadSensitiveContext, async_to_sync, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from common.database import idle_threads, take_thread

View = Callable[[HttpRequest], HttpResponseBase]

MAX_REQUESTS_AT_ONCE = 128
"""Further ones wait their turn. It is far above the database pool, as some wait for the solver."""


class SiteHandler(ASGIHandler):
    _turns = asyncio.Semaphore(MAX_REQUESTS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as turn:
            await turn.enter_async_context(self._turns)

            async def send_without_a_turn(message: Any) -> None:
                await turn.aclose()  # Or slow readers of downloads could take them all.
                await send(message)

            thread = take_thread()  # Django would start a new one for every request.
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send_without_a_turn)
            idle_threads.append(thread)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def static_files(answer: View) -> View:
    """ServeStatic is async only, so as plain middleware it would cost every request two visits."""

    async def no_such_file(request: HttpRequest) -> Any:
        return None

    files = ServeStaticMiddleware(no_such_file)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        return (is_static and async_to_sync(files)(request)) or answer(request)

    return middleware
