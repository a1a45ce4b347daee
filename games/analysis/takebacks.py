"""What a game's log says beyond the line that stands: the dead ends, and where the time went.

A log spells each move in full, so following it needs a stack and no cards.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple, TypedDict

from games.engine import Control
from games.records.log import Entry


class DeadEnd(NamedTuple):
    """A line that was played and then taken back, in part or whole."""

    line: list[Entry]
    taken_back: int
    left_at_ms: int


class Timing(TypedDict):
    spent_ms: list[int]
    """Before each move that stands, without the time on moves that were taken back."""
    undone_ms: int
    after_ms: int
    """From the last command to the end of a game that was not won."""


@dataclass
class _Stacks:
    done: list[Entry] = field(default_factory=list)
    undone: list[Entry] = field(default_factory=list)

    def follow(self, entry: Entry) -> None:
        if entry.command == Control.UNDO:
            self.undone.append(self.done.pop())
        elif entry.command == Control.REDO:
            self.done.append(self.undone.pop())
        elif entry.command == Control.RESTART:
            self.done, self.undone = [], []
        else:
            self.done.append(entry)
            self.undone.clear()


def dead_ends(entries: Sequence[Entry], count: int, longest: int) -> list[DeadEnd]:
    """That many of up to `longest` moves, those with the most taken back first."""
    return nlargest(count, _dead_ends(entries, longest), key=lambda end: end.taken_back)


def _dead_ends(entries: Sequence[Entry], longest: int) -> Iterator[DeadEnd]:
    stacks = _Stacks()
    line: list[Entry] = []
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if _takes_back(entry) and not line and len(stacks.done) <= longest:
            line = stacks.done.copy()
        stacks.follow(entry)
        if line and not (following and _takes_back(following)):
            yield DeadEnd(line, len(line) - len(stacks.done), entry.at_ms)
            line = []


def _takes_back(entry: Entry) -> bool:
    return entry.command in (Control.UNDO, Control.RESTART)


def timing(entries: Sequence[Entry], dealt_ms: int, ended_ms: int) -> Timing | None:
    """Its parts add up to the time from the deal to the end. None for an import, which has none."""
    if not entries or not entries[0].at_ms:
        return None
    stacks, before_ms = _Stacks(), dealt_ms
    for command, at_ms in entries:
        stacks.follow(Entry(command, max(0, at_ms - before_ms)))
        before_ms = max(before_ms, at_ms)
    spent_ms = [entry.at_ms for entry in stacks.done]
    undone_ms = before_ms - dealt_ms - sum(spent_ms)
    return Timing(spent_ms=spent_ms, undone_ms=undone_ms, after_ms=max(0, ended_ms - before_ms))
