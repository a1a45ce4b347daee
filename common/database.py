"""Queries from async code."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Channels would put every socket's queries on one thread, where a slow one stalls them all.
_threads = ThreadPoolExecutor(settings.FREECELL_DATABASE_THREADS, thread_name_prefix="database")


async def in_thread(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    call = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)
    return await call(*args, **kwargs)
