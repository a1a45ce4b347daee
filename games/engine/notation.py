"""Moves and commands, and how they are written."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from games.engine.errors import NotationError

COLUMN_NAMES = "12345678"
CELL_NAMES = "abcd"
HOME = "h"

_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-f]))?")
_QUOTED_LENGTH = 20


@dataclass(frozen=True, slots=True)
class Move:
    """`3a`, `26` or `26v4`. Piles go by their one-letter names."""

    source: str
    destination: str
    count: int | None = None
    """None means the run that fits onto a card, and one card anywhere else."""

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _MOVE.fullmatch(text.lower())
        if match is None:
            raise NotationError(
                f"{text[:_QUOTED_LENGTH]!r} is not a move. Write where from and where to, "
                "like 3a or 26v4: columns are 1-8, cells a-d and home is h.",
                move=text[:_QUOTED_LENGTH],
            )
        source, destination, count = match.groups()
        return cls(source, destination, int(count, 16) if count else None)

    def __str__(self) -> str:
        return self.source + self.destination + (f"v{self.count:x}" if self.count else "")


class Control(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"


Command = Move | Control

_CONTROLS = {control.value: control for control in Control}


def parse_command(text: str) -> Command:
    return _CONTROLS.get(text.lower()) or Move.parse(text)
