"""The append-only log: each accepted command, and when the server received it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Command

MAX_POINTS = 200


class Entry(NamedTuple):
    command: str
    at_ms: int
    """Since the game started. The commands of one batch share it."""


def encode(commands: Iterable[Command], at_ms: int) -> str:
    """Text to append to a log."""
    return "".join(f"{command}@{at_ms} " for command in commands)


def decode(text: str) -> list[Entry]:
    pairs = (word.split("@") for word in text.split())
    return [Entry(command, int(at_ms)) for command, at_ms in pairs]


def with_home(points: list[list[int]], at_ms: int, home: int) -> list[list[int]]:
    """Extend a list of [ms, cards home] at each change. Places and charts read it, not the log.

    Once it is long it keeps only each new best and the latest, which is all that places need.
    """
    if points and points[-1][1] == home:
        return points
    if len(points) > MAX_POINTS and points[-1][1] <= max(count for _, count in points[:-1]):
        points = points[:-1]
    return [*points, [at_ms, home]]
