"""Carrying cards from pile to pile, with no rules: what both playing and undoing come down to."""

from typing import NamedTuple, Self

from games.engine.cards import SUITS, Card
from games.engine.notation import CELL_NAMES, COLUMN_NAMES
from games.engine.positions import Column, Position


class Transfer(NamedTuple):
    """A move with nothing left implied, so that it can be reversed.

    A foundation goes by its suit letter, where a move only says "home".
    """

    source: str
    destination: str
    cards: int = 1

    def reversed(self) -> "Transfer":
        return Transfer(self.destination, self.source, self.cards)

    def encode(self) -> str:
        return self.source + self.destination + (f"{self.cards:x}" if self.cards > 1 else "")

    @classmethod
    def decode(cls, text: str) -> Self:
        return cls(text[0], text[1], int(text[2:] or "1", 16))


def cards_in(position: Position, pile: str) -> Column:
    """The cards of a column or a cell, or the top card of a foundation."""
    if pile in COLUMN_NAMES:
        return position.columns[COLUMN_NAMES.index(pile)]
    if pile in CELL_NAMES:
        card = position.cells[CELL_NAMES.index(pile)]
        return () if card is None else (card,)
    suit = SUITS.index(pile)
    rank = position.foundations[suit]
    return (Card.of(rank, suit),) if rank else ()


def carry(position: Position, transfer: Transfer) -> Position:
    source, destination, count = transfer
    carried = cards_in(position, source)[-count:]
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)

    if source in COLUMN_NAMES:
        columns[COLUMN_NAMES.index(source)] = cards_in(position, source)[:-count]
    elif source in CELL_NAMES:
        cells[CELL_NAMES.index(source)] = None
    else:
        foundations[SUITS.index(source)] -= 1

    if destination in COLUMN_NAMES:
        columns[COLUMN_NAMES.index(destination)] += carried
    elif destination in CELL_NAMES:
        cells[CELL_NAMES.index(destination)] = carried[0]
    else:
        foundations[SUITS.index(destination)] += 1

    return Position(tuple(columns), tuple(cells), tuple(foundations))
