"""Whose search runs next. Hints go first, and callers take turns: by address, then by player."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Condition

from django.utils.translation import gettext as _

from common.errors import TooFastError

LONGEST_WAIT_S = 60
"""For one turn. The first search of a new site waits for the compiler."""
HINTS_IN_A_ROW = 8
"""Then other work has one turn, so that hints cannot shut it out."""


@dataclass(frozen=True, eq=False)
class Lane:
    """How many requests it holds at once. Each keeps a thread waiting."""

    in_all: int
    an_address: int
    an_asker: int


HINTS = Lane(in_all=32, an_address=24, an_asker=2)
OTHER_WORK = Lane(in_all=16, an_address=8, an_asker=4)


@dataclass(frozen=True)
class Asker:
    """The visitors at one address are one asker, since anyone can have many sessions."""

    address: str = ""
    player_id: int | None = None


SITE = Asker()


@dataclass(frozen=True, eq=False)
class Ticket:
    lane: Lane
    asker: Asker

    @property
    def shares(self) -> dict[object, int]:
        """What it counts towards, from the widest down, and how many each may hold."""
        lane = self.lane
        return {
            lane: lane.in_all,
            (lane, self.asker.address): lane.an_address,
            (lane, self.asker): lane.an_asker,
        }


class Turns:
    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._changed = Condition()
        self._held = Counter[object]()
        self._last_served: dict[object, float] = {}
        self._waiting: list[Ticket] = []
        self._hints_in_a_row = 0

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @contextmanager
    def ticket(self, lane: Lane, asker: Asker) -> Iterator[Ticket]:
        """Good for any number of turns. TooFastError if the asker's share is taken."""
        ticket = Ticket(lane, asker)
        with self._changed:
            if any(self._held[share] >= most for share, most in ticket.shares.items()):
                raise _busy()
            for share in ticket.shares:
                self._held[share] += 1
                self._last_served.setdefault(share, time.monotonic())
        try:
            yield ticket
        finally:
            with self._changed:
                for share in ticket.shares:
                    self._held[share] -= 1
                    if not self._held[share]:
                        del self._held[share], self._last_served[share]

    @contextmanager
    def turn(self, ticket: Ticket) -> Iterator[None]:
        with self._changed:
            self._waiting.append(ticket)
            came = self._changed.wait_for(lambda: self._next() is ticket, LONGEST_WAIT_S)
            self._waiting.remove(ticket)
            self._changed.notify_all()
            if not came:
                raise _busy()
            self._free -= 1
            kept_waiting = ticket.lane is HINTS and self._waiting_in(OTHER_WORK)
            self._hints_in_a_row = self._hints_in_a_row + 1 if kept_waiting else 0
            self._note_served(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._note_served(ticket)  # Again, for those who came while it ran.
                self._changed.notify_all()

    def _next(self) -> Ticket | None:
        if not self._free:
            return None
        hints, others = self._waiting_in(HINTS), self._waiting_in(OTHER_WORK)
        due = (hints or others) if self._hints_in_a_row < HINTS_IN_A_ROW else (others or hints)
        return min(due, key=lambda ticket: [self._last_served[share] for share in ticket.shares])

    def _waiting_in(self, lane: Lane) -> list[Ticket]:
        return [ticket for ticket in self._waiting if ticket.lane is lane]

    def _note_served(self, ticket: Ticket) -> None:
        self._last_served.update(dict.fromkeys(ticket.shares, time.monotonic()))


def _busy() -> TooFastError:
    detail = _("The solver is busy. Try again in a moment.")
    return TooFastError("solver_busy", detail, retry_after_s=1)
