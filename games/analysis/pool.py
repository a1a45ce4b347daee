"""The solver's processes. `turns` says whose search they run next.

They are processes, not threads, because compiling and replaying lines hold the GIL, and a move
would wait for it.
"""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing import active_children, get_context
from threading import Event
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from common.errors import UnavailableError
from games import solver
from games.analysis.searches import positions, process
from games.analysis.turns import OTHER_WORK, SITE, Asker, Lane, Ticket, Turns
from games.engine import Play

logger = logging.getLogger(__name__)

PROCESSES = settings.FREECELL_SOLVER_PROCESSES
BUDGET = solver.NORMAL_BUDGET
"""Positions for one search."""
SILENCE_S = 3
"""A process whose pulse has stopped for this long is stuck."""
STARTING_SILENCE_S = 15
"""Loading the compiler's libraries holds the GIL, and so the pulse."""

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Worker:
    """One process, started on first use and again whenever it has died or is stuck."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None

    def run(self, search: Callable[[], Answer]) -> Answer:
        if self._executor and self._has_been_silent(SILENCE_S):
            self._discard()
        for _try in range(2):
            try:
                return self._wait(self._started().submit(search), SILENCE_S)
            except BrokenProcessPool:  # It was killed, perhaps for its memory.
                self._discard()
        raise _no_answer()

    def _started(self) -> ProcessPoolExecutor:
        if _closed.is_set():
            raise _no_answer()
        if self._executor is None:
            context = get_context("spawn")
            self._pulse = context.RawValue(process.Pulse, 0, time.monotonic())
            self._executor = ProcessPoolExecutor(1, context, process.prepare, (self._pulse,))
            self._wait(self._executor.submit(solver.warm_up), STARTING_SILENCE_S)
            self._executor.submit(process.give_way)
        return self._executor

    def _wait(self, answer: Future[Answer], silence_s: float) -> Answer:
        while not wait([answer], timeout=process.BEAT_S).done:
            if self._has_been_silent(silence_s):
                self._discard()
                raise _no_answer()
        return answer.result()

    def _has_been_silent(self, seconds: float) -> bool:
        return bool(time.monotonic() - self._pulse.at > seconds)

    def _discard(self) -> None:
        assert self._executor
        if not _closed.is_set():
            logger.warning("Solver process %d does not answer, and is replaced.", self._pulse.pid)
        for child in active_children():
            if child.pid == self._pulse.pid:
                child.kill()
        self._executor.shutdown(wait=False)
        self._executor = None


_turns = Turns(at_once=PROCESSES)
_idle = [Worker() for _process in range(PROCESSES)]
_background = ThreadPoolExecutor(1)
_closed = Event()


@dataclass(frozen=True)
class Place:
    ticket: Ticket

    def run(
        self, search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Wait for a turn, and for the compiler if need be. UnavailableError if it is stuck."""
        with _turns.turn(self.ticket):
            worker = _idle.pop()  # The one used last, so that a quiet site starts only one.
            try:
                return worker.run(partial(search, *args, **kwargs))
            finally:
                _idle.append(worker)

    def outlook(self, play: Play) -> positions.Outlook:
        return positions.outlook(
            play, lambda steps: self.run(positions.verdict_after, play, steps, BUDGET)
        )


@contextmanager
def place(asker: Asker, lane: Lane = OTHER_WORK) -> Iterator[Place]:
    """A place in the queue, or TooFastError. Long work goes in pieces, so others slip between."""
    with _turns.ticket(lane, asker) as ticket:
        if not connection.in_atomic_block:
            connection.close()  # Moves need the database's connections; waiting does not.
        yield Place(ticket)


def run(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """One search that the site itself wants. What a caller wants needs their own `place`."""
    with place(SITE) as ours:
        return ours.run(search, *args, **kwargs)


def submit(
    search: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Future[Answer]:
    """As `run`, without waiting."""
    return _background.submit(run, partial(search, *args, **kwargs))


def close() -> None:
    """End every process now, and start no more."""
    _closed.set()
    for child in active_children():
        child.kill()


def _no_answer() -> UnavailableError:
    return UnavailableError(_("The solver does not answer. Try again in a moment."))
