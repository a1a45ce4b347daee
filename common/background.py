"""The tasks that live as long as a server process."""

import asyncio
import contextvars
import gc
from collections.abc import Coroutine
from typing import Any

from common.chores import chores
from common.news import switchboard

_tasks: set[asyncio.Task[None]] = set()
_started = asyncio.Event()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """A task that outlives the request or socket that started it, and shares none of its state."""
    task = asyncio.get_event_loop().create_task(work, context=contextvars.Context())
    # The loop itself holds tasks only weakly.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def start() -> None:
    """Call it on the server's loop, as often as you like."""
    if not _started.is_set():
        _started.set()
        _shorten_collections()
        spawn(switchboard.run())
        for chore in chores:
            spawn(chore.run())


def _shorten_collections() -> None:
    """A garbage collection stops every socket, so what start-up has made is left out."""
    gc.collect()
    gc.freeze()
