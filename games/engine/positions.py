"""Where every card lies."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from games.engine.cards import DECK, SUITS, Card
from games.engine.errors import NotationError

COLUMNS = 8
MAX_CELLS = 4

Column = tuple[Card, ...]

_EMPTY_CELL = "--"
_pairs = re.compile("..?", re.DOTALL).findall


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[Column, ...]
    """Each lists its buried card first."""
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    """The highest rank at home for each of SUITS, 0 for none."""

    @classmethod
    def opening(cls, columns: Iterable[Iterable[Card]], cells: int = MAX_CELLS) -> Self:
        if not 0 <= cells <= MAX_CELLS:
            raise ValueError(f"A game has 0 to {MAX_CELLS} free cells, not {cells}.")
        return cls(tuple(map(tuple, columns)), (None,) * cells, (0,) * len(SUITS))

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(DECK)

    def encode(self) -> str:
        """One line for storage: foundations in hexadecimal, cells, then the columns."""
        foundations = "".join(f"{rank:x}" for rank in self.foundations)
        cells = "".join(_EMPTY_CELL if card is None else str(card) for card in self.cells)
        columns = ("".join(map(str, column)) for column in self.columns)
        return "/".join((foundations, cells, *columns))

    @classmethod
    def decode(cls, text: str) -> Self:
        """The inverse of `encode`."""
        parts = text.split("/")
        if len(parts) != 2 + COLUMNS:
            raise NotationError(f"{text!r} is not a stored position.", position=text)
        foundations, cells, *columns = parts
        return cls(
            columns=tuple(tuple(map(Card.parse, _pairs(column))) for column in columns),
            cells=tuple(None if c == _EMPTY_CELL else Card.parse(c) for c in _pairs(cells)),
            foundations=tuple(int(rank, 16) for rank in foundations),
        )
