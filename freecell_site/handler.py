"""Answering a request with one visit to a thread.

Under ASGI, Django goes to a thread and back for each half of each middleware: twenty visits,
which cost more than playing a move does.
"""

from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

View = Callable[[HttpRequest], HttpResponseBase]


class SiteHandler(ASGIHandler):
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
