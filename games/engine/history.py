"""What undo and redo remember."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.transfers import Transfer

Step = tuple[Transfer, ...]
"""A player's move, then the cards that it sent home."""


@dataclass(frozen=True, slots=True)
class Steps:
    """A stack of steps, kept as the text that is stored.

    Only the top step is ever parsed, so a long game loads as fast as a short one.
    """

    text: str = ""

    def push(self, step: Step) -> "Steps":
        return Steps(f"{self.text} {','.join(transfer.encode() for transfer in step)}")

    def pop(self) -> tuple["Steps", Step]:
        rest, _, top = self.text.rpartition(" ")
        return Steps(rest), _decode(top)

    def __bool__(self) -> bool:
        return bool(self.text)

    def __iter__(self) -> Iterator[Step]:
        """From the bottom of the stack to the top."""
        return map(_decode, self.text.split())


def _decode(text: str) -> Step:
    return tuple(map(Transfer.decode, text.split(",")))
