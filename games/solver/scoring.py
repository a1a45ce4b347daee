"""How far from a win a board looks. A score orders the search and never decides a verdict."""

from games.solver.boards import Board, Layout, Words, loose
from games.solver.cardsets import count, lowest
from games.solver.compiling import inlined
from games.solver.moves import wanted_home

SCORES = 4096


@inlined
def score(layout: Layout, board: Board, weights: Words) -> int:
    unsorted = loose(board)
    digging = 0
    wanted = wanted_home(board.home)
    while wanted:
        digging += count(layout.above[lowest(wanted)] & unsorted)
        wanted &= wanted - 1
    total: int = (
        weights[0] * (52 - count(board.home))
        + weights[1] * count(unsorted)
        + weights[2] * count(unsorted & layout.blockers)
        + weights[3] * count(board.bottoms)
        + weights[4] * count(board.in_cells)
        + weights[5] * digging
    )
    return min(total, SCORES - 1)
