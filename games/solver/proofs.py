"""Two proofs that puzzles rest on: that no win is shorter, and how far a lost game can go."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from games.engine import DECK, Card, Move, Position
from games.solver import exhaustive
from games.solver.boards import Board, Layout, lay_out, loose
from games.solver.cardsets import EVERY_CARD
from games.solver.lines import replay, spell_out
from games.solver.moves import auto_play, movable, pack_move, play
from games.solver.solving import Solution, Verdict
from games.solver.strategies import ANY_WIN
from games.solver.trees import ROOT, board_at, moves_to


@dataclass(frozen=True, slots=True)
class DeadEnd:
    positions: int
    """How many can be reached. None of them wins."""
    line: tuple[Move, ...]
    """To one with the most cards home."""


class _OutOfRoomError(Exception):
    pass


def win_within(position: Position, moves: int, *, budget: int) -> Solution:
    """`LOST` proves that no line this short wins, with auto-play on. It runs as plain Python."""
    layout, start = lay_out(position)
    in_the_way = _in_the_way(position)
    failed_with: dict[Board, int] = {}

    def search(board: Board, left: int) -> list[int] | None:
        if board.home == EVERY_CARD:
            return []
        if (loose(board) & in_the_way).bit_count() > left or failed_with.get(board, 0) >= left:
            return None
        if len(failed_with) >= budget:
            raise _OutOfRoomError
        failed_with[board] = left
        for move, child in _children(layout, board):
            if (rest := search(child, left - 1)) is not None:
                return [move, *rest]
        return None

    try:
        found = search(auto_play(layout, start), moves)
    except _OutOfRoomError:
        return Solution(Verdict.UNKNOWN)
    if found is None:
        return Solution(Verdict.LOST)
    return Solution(Verdict.WINNABLE, *replay(position, found, autoplay=True))


def dead_end(position: Position, *, budget: int) -> DeadEnd | None:
    """None unless it is proved lost. The position must have no card left for auto-play."""
    layout, start = lay_out(position)
    finding = exhaustive.search(layout, start, ANY_WIN, budget)
    if not finding.is_lost:
        return None

    def progress(node: int) -> tuple[int, ...]:
        board = board_at(finding.tree, node)
        is_stuck = not any(movable(layout, board))
        return board.home.bit_count(), is_stuck, -loose(board).bit_count()

    furthest = max(range(ROOT, finding.positions + 1), key=progress)
    return DeadEnd(finding.positions, spell_out(position, moves_to(finding.tree, furthest)))


def _children(layout: Layout, board: Board) -> Iterator[tuple[int, Board]]:
    for place, cards in enumerate(movable(layout, board)):
        for card in range(len(DECK)) if cards else ():
            if cards >> card & 1:
                yield pack_move(card, place), play(layout, board, card, place)


def _in_the_way(position: Position) -> int:
    """Loose cards that auto-play can never take from where they lie. Each costs a move of its own.

    `Layout.blockers` also counts some that sending other cards home by hand would free.
    """

    def waits_for(card: Card, under: Card) -> bool:
        could_lie_on_it = card.rank > 2 and card.is_red != under.is_red
        return under.rank < card.rank and (under.suit == card.suit or could_lie_on_it)

    return sum(
        1 << card
        for column in position.columns
        for depth, (under, card) in enumerate(pairwise(column), 1)
        if not card.builds_on(under) and any(waits_for(card, each) for each in column[:depth])
    )
