"""The tasks that live as long as a server process."""

import asyncio
import contextvars
import gc
import sys
from collections.abc import Coroutine
from typing import Any

from common.broadcasts import hub
from common.periodic import TASKS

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
        _shorten_pauses()
        spawn(hub.run())
        for task in TASKS:
            spawn(task.run())


def _shorten_pauses() -> None:
    # After each write to a socket, the loop may wait this long for a thread to let go of the GIL.
    sys.setswitchinterval(0.0005)
    # A full garbage collection stops every socket, for 200 ms when there are a thousand. At the
    # default threshold, the moves in flight alone would set one off every few seconds.
    # With young collections that rare, old ones must follow sooner, or closed sockets pile up.
    gc.set_threshold(10_000, 10, 1)
    gc.collect()
    gc.freeze()  # What start-up has made is here to stay.
