"""The rules once more, on sets of cards. The tests hold them against the engine's."""

from games.engine.positions import COLUMNS
from games.solver.boards import Board, Layout, loose
from games.solver.cardsets import (
    ACES,
    ACES_AND_TWOS,
    EVERY_CARD,
    RANK,
    Cards,
    first_flip,
    second_flip,
)
from games.solver.compiling import inlined
from games.solver.intrinsics import count, lowest

# A move is a card, which takes along whatever lies on it, and one of these places.
CELL, EMPTY_COLUMN, FIRST_HOST, SECOND_HOST, HOME = range(5)
PLACES = 5


@inlined
def pack_move(card: int, place: int) -> int:
    return card << 3 | place


@inlined
def unpack_move(move: int) -> tuple[int, int]:
    return move >> 3, move & 7


@inlined
def movable(layout: Layout, board: Board) -> tuple[Cards, Cards, Cards, Cards, Cards]:
    """For each place, the cards that may go there.

    Only moves that leave the board as it is are left out: from cell to cell, and a whole column
    into an empty one.
    """
    free_cells = layout.cells - count(board.in_cells)
    empty_columns = COLUMNS - count(board.bottoms)
    longest_run = (free_cells + 1) << empty_columns

    to_host = to_empty_column = board.in_cells
    heads, length = board.tops, 1
    while heads and length <= longest_run:
        to_host |= heads
        if 2 * length <= longest_run:
            to_empty_column |= heads
        heads = hosts_under(board, heads)
        length += 1

    return (
        board.tops if free_cells else 0,
        to_empty_column & ~board.bottoms if empty_columns else 0,
        to_host & first_flip(board.tops) >> RANK,
        to_host & second_flip(board.tops) >> RANK,
        (board.tops | board.in_cells) & wanted_home(board.home),
    )


@inlined
def play(layout: Layout, board: Board, card: int, place: int) -> Board:
    """The board after a legal move and the auto-play that follows it."""
    moved = 1 << card
    home, in_cells, on_first_host, on_second_host, bottoms, tops = _lift(layout, board, card)
    if place == CELL:
        in_cells |= moved
        tops &= ~moved
    elif place == EMPTY_COLUMN:
        bottoms |= moved
    elif place == FIRST_HOST:
        on_first_host |= moved
        tops &= ~(1 << ((card + RANK) ^ 1))
    elif place == SECOND_HOST:
        on_second_host |= moved
        tops &= ~(1 << ((card + RANK) ^ 2))
    else:
        home |= moved
        tops &= ~moved
    return auto_play(layout, Board(home, in_cells, on_first_host, on_second_host, bottoms, tops))


@inlined
def auto_play(layout: Layout, board: Board) -> Board:
    while True:
        leaving = (board.tops | board.in_cells) & safe_to_send(board.home)
        if not leaving:
            return board
        card = lowest(leaving)
        home, in_cells, on_first_host, on_second_host, bottoms, tops = _lift(layout, board, card)
        board = Board(
            home | 1 << card, in_cells, on_first_host, on_second_host, bottoms, tops & ~(1 << card)
        )


@inlined
def wanted_home(home: Cards) -> Cards:
    """The next card of each suit."""
    return (home << RANK | ACES) & ~home & EVERY_CARD


@inlined
def safe_to_send(home: Cards) -> Cards:
    """The cards that auto-play takes as soon as they are uncovered."""
    not_needed = (first_flip(home) & second_flip(home)) << RANK | ACES_AND_TWOS
    return wanted_home(home) & not_needed


@inlined
def hosts_under(board: Board, cards: Cards) -> Cards:
    """One step along the runs, towards their heads."""
    first, second = cards & board.on_first_host, cards & board.on_second_host
    return (first_flip(first) | second_flip(second)) << RANK


@inlined
def riders_on(board: Board, cards: Cards) -> Cards:
    """One step along the runs, towards their tops."""
    first, second = first_flip(cards) >> RANK, second_flip(cards) >> RANK
    return first & board.on_first_host | second & board.on_second_host


@inlined
def _lift(layout: Layout, board: Board, card: int) -> Board:
    """The board with this card in the hand, and the card that it lay on uncovered."""
    lifted = 1 << card
    uncovered = hosts_under(board, lifted) | lifted & board.in_cells
    if lifted & loose(board):
        uncovered = int(layout.beneath[card])
    return Board(
        board.home,
        board.in_cells & ~lifted,
        board.on_first_host & ~lifted,
        board.on_second_host & ~lifted,
        board.bottoms & ~lifted,
        board.tops | uncovered,
    )
