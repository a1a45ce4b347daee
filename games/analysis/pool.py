"""The solver's processes, and the short queue in front of them.

They are processes, not threads, because compiling and replaying lines hold the GIL, and a move
would wait for it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from threading import BoundedSemaphore, Lock
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from common.errors import TooFastError
from games import solver
from games.analysis.searches import process

PROCESSES = settings.FREECELL_SOLVER_PROCESSES
QUEUE = 8
BUDGET = solver.NORMAL_BUDGET
"""Positions for one search."""

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_places = BoundedSemaphore(PROCESSES + QUEUE)
_starting = Lock()
_executors: list[ProcessPoolExecutor] = []


def run(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """Wait for one search, and for the compiler if need be. TooFastError if the queue is full."""
    with place():
        return wait_for(search, *args, **kwargs)


@contextmanager
def place() -> Iterator[None]:
    """A place in the queue. Long work holds one and goes in pieces, so that hints slip between."""
    if not _places.acquire(blocking=False):
        raise TooFastError(
            "solver_busy", "The solver is busy. Try again in a moment.", retry_after_s=1
        )
    try:
        if not connection.in_atomic_block:
            connection.close()  # Moves need the database's connections; waiting does not.
        yield
    finally:
        _places.release()


def wait_for(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """For the holder of a `place`."""
    try:
        return submit(search, *args, **kwargs).result()
    except BrokenProcessPool:  # A process was killed, perhaps for its memory.
        return submit(search, *args, **kwargs).result()


def submit(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Future[Answer]:
    """Start a search whatever the queue holds: the caller bounds its own use."""
    with _starting:
        if _executors:
            try:
                return _executors[0].submit(search, *args, **kwargs)
            except BrokenProcessPool:
                _executors.pop().shutdown(wait=False)
        _executors.append(ProcessPoolExecutor(PROCESSES, get_context("spawn"), process.prepare))
        return _executors[0].submit(search, *args, **kwargs)
