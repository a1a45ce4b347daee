"""A position as the search holds it: six sets of cards, which fit in registers.

A board says what each card lies on, not in which column or cell. Positions that differ only in
the order of their columns or cells are therefore one board, and no others are.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import DECK, Position
from games.engine.positions import COLUMNS
from games.solver.cardsets import ACES_AND_TWOS, EVERY_CARD, RANK, Cards, first_flip, second_flip
from games.solver.compiling import inlined, interpreted, kernel
from games.solver.intrinsics import NO_BIT, lowest

Words = NDArray[np.int64]

_END = 255
_DECK = bytes(DECK)
_DECK_IN_COLUMNS = _DECK + bytes([_END] * (COLUMNS - 1))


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
    columns: Words
    """The cards of each column at the start."""
    layers: Words
    """`layers[column, n]` is the column's nth loose card from the bottom, as a set."""
    blockers: Cards
    """Loose cards over one that auto-play must take first. Each will cost a move."""
    over_a_host: Cards
    deepest: Cards
    """The first layer of every column."""


def lay_out(position: Position, *, compiled: bool = True) -> tuple[Layout, Board]:
    """Raises ValueError unless the position holds each of the 52 cards once."""
    dealt = bytes([_END]).join(map(bytes, position.columns))
    held = bytes(card for card in position.cells if card is not None)
    home = b"".join(_DECK[suit::RANK][:rank] for suit, rank in enumerate(position.foundations))
    if bytes(sorted(dealt + held + home)) != _DECK_IN_COLUMNS:
        raise ValueError("A position must hold each of the 52 cards exactly once.")
    beneath, above = np.zeros(NO_BIT + 1, np.int64), np.zeros(NO_BIT + 1, np.int64)
    columns, layers = np.zeros(COLUMNS, np.int64), np.zeros((COLUMNS, NO_BIT), np.int64)
    survey = _survey if compiled else interpreted(_survey)
    sets, board = survey(dealt, held, home, beneath, above, columns, layers)
    return Layout(len(position.cells), beneath, above, columns, layers, *sets), Board(*board)


@kernel
def _survey(
    dealt: bytes,
    held: bytes,
    home: bytes,
    beneath: Words,
    above: Words,
    columns: Words,
    layers: Words,
) -> tuple[tuple[Cards, Cards, Cards], tuple[Cards, ...]]:
    """Fill the layout's arrays, and return its sets and the board's."""
    on_first_host = on_second_host = bottoms = tops = blockers = over_a_host = deepest = 0
    column = layer = under = 0
    for card in dealt:
        if card == _END:
            column, layer, under = column + 1, 0, 0
            continue
        this, pile = 1 << card, int(columns[column])
        first_host, second_host = first_flip(this) << RANK, second_flip(this) << RANK
        if not under:
            bottoms |= this
        elif under == first_host:
            on_first_host |= this
        elif under == second_host:
            on_second_host |= this
        else:
            layer += 1
            layers[column, layer] = this
            deepest |= int(layers[column, 1])
            blockers |= this if pile & _awaited_by(card) else 0
            over_a_host |= this if pile & (first_host | second_host) else 0
        beneath[card] = under
        while pile:
            above[lowest(pile)] |= this
            pile &= pile - 1
        columns[column] |= this
        tops = tops & ~under | this
        under = this
    board = (_as_set(home), _as_set(held), on_first_host, on_second_host, bottoms, tops)
    return (blockers, over_a_host, deepest), board


@inlined
def _awaited_by(card: int) -> Cards:
    """The cards that auto-play takes before it takes this one."""
    this = 1 << card
    if this & ACES_AND_TWOS:
        return this >> RANK
    lower_ranks = (1 << card - card % RANK) - 1
    return lower_ranks & ~first_flip(second_flip(this >> RANK))


@inlined
def _as_set(numbers: bytes) -> Cards:
    cards = 0
    for card in numbers:
        cards |= 1 << card
    return cards


@inlined
def loose(board: Board) -> Cards:
    placed = board.on_first_host | board.on_second_host | board.bottoms
    return EVERY_CARD & ~(board.home | board.in_cells | placed)
