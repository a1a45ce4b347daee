"""The append-only log: each accepted command, and when the server received it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import Command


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
