"""A position as the search holds it: six sets of cards, which fit in registers.

A board says what each card lies on, not in which column or cell. Positions that differ only in
the order of their columns or cells are therefore one board, and no others are.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import DECK, Position
from games.solver.cardsets import EVERY_CARD, RANK, Cards
from games.solver.compiling import inlined

Words = NDArray[np.int64]

_CLUBS_UP_TO = [sum(1 << RANK * rank for rank in range(top)) for top in range(14)]


class Board(NamedTuple):
    home: Cards
    in_cells: Cards
    on_first_host: Cards
    on_second_host: Cards
    bottoms: Cards
    """The cards that lie on nothing, one for each column in use."""
    tops: Cards
    """The uncovered card of each column in use."""


class Layout(NamedTuple):
    """What stays the same throughout a search.

    A *loose* card lies on a card that it does not build on. No move makes a card loose, so a
    loose card, and everything under it, is still where it was when the search began.
    """

    cells: int
    beneath: Words
    """For each card, the one it lay on at the start, as a set."""
    above: Words
    """For each card, all that lay over it at the start."""
    blockers: Cards
    """The cards that lay somewhere over a lower rank at the start."""


def lay_out(position: Position) -> tuple[Layout, Board]:
    """Raises ValueError unless the position holds each of the 52 cards once."""
    beneath, above = [0] * len(DECK), [0] * len(DECK)
    on_first_host = on_second_host = bottoms = tops = blockers = in_columns = 0
    for column in filter(None, position.columns):
        under, lowest_rank = column[0], column[0] // RANK
        for card in column[1:]:
            beneath[card] = 1 << under
            if under == (card + RANK) ^ 1:
                on_first_host |= 1 << card
            elif under == (card + RANK) ^ 2:
                on_second_host |= 1 << card
            if card // RANK > lowest_rank:
                blockers |= 1 << card
            else:
                lowest_rank = card // RANK
            under = card
        over = 0
        for card in reversed(column):
            above[card] = over
            over |= 1 << card
        in_columns |= over
        bottoms |= 1 << column[0]
        tops |= 1 << column[-1]

    held = [card for card in position.cells if card is not None]
    in_cells = sum(1 << card for card in held)
    home = sum(_CLUBS_UP_TO[rank] << suit for suit, rank in enumerate(position.foundations))
    total = position.cards_home + len(held) + sum(map(len, position.columns))
    if total != len(DECK) or home | in_cells | in_columns != EVERY_CARD:
        raise ValueError("A position must hold each of the 52 cards exactly once.")

    layout = Layout(
        len(position.cells), np.array(beneath, np.int64), np.array(above, np.int64), blockers
    )
    return layout, Board(home, in_cells, on_first_host, on_second_host, bottoms, tops)


@inlined
def loose(board: Board) -> Cards:
    placed = board.on_first_host | board.on_second_host | board.bottoms
    return EVERY_CARD & ~(board.home | board.in_cells | placed)
