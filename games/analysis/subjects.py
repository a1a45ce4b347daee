"""What help is given on: a numbered deal, or a layout whose number is not known."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from games.analysis import likeness
from games.engine import Position
from games.records.models import Game


@dataclass(frozen=True)
class Subject:
    deal: int | None
    layout: str = ""
    """An encoded position, only where there is no number."""

    @classmethod
    def of(cls, deal: int | None, start: Position) -> Self:
        return cls(deal) if deal else cls(None, start.encode())

    @classmethod
    def of_game(cls, game: Game) -> Self:
        return cls(game.deal) if game.deal else cls(None, game.start)

    def overlaps(self, other: "Subject") -> bool:
        """Whether help on one is help on the other."""
        if self.deal and other.deal:
            return self.deal == other.deal
        if other.deal:
            return likeness.comes_from(self._links, other.deal)
        return other.overlaps(self) if self.deal else self.layout == other.layout

    @cached_property
    def _links(self) -> likeness.Links:
        return likeness.links(Position.decode(self.layout))
