"""The threads that queries run in, for requests and sockets alike."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

idle_threads: list[ThreadPoolExecutor] = []

# Channels would put every socket's queries on one thread, where a slow one stalls them all.
_turns = asyncio.Semaphore(settings.FREECELL_DATABASE_THREADS)


def take_thread() -> ThreadPoolExecutor:
    """The one used last, whose SQLite connection has the warmest cache. Put it back when idle."""
    return idle_threads.pop() if idle_threads else ThreadPoolExecutor(1)


async def in_thread(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    language = translation.get_language()

    def call() -> Result:
        try:
            with translation.override(language):
                return function(*args, **kwargs)
        finally:
            close_old_connections()
            idle_threads.append(thread)

    async with _turns:
        thread = take_thread()
        return await asyncio.wrap_future(thread.submit(call))
