"""The questions that the solver answers."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from games.engine import MAX_CELLS, Move, Position, deal
from games.solver import beam, exhaustive
from games.solver.beam import Beam
from games.solver.boards import Board, Layout, lay_out
from games.solver.lines import replay
from games.solver.moves import auto_play
from games.solver.strategies import ANY_WIN, SHORT_LINE
from games.solver.trees import moves_to

NORMAL_BUDGET = 2_000_000
"""The most positions that one search holds. Each takes about 50 bytes."""
MAX_BUDGET = 100_000_000

_LONGEST_BEAM = 120
_SECOND_OPINION_WIDTHS = range(100, 3001)
_LAST_RESORT = Beam(500, breaks_runs=True)


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    """Every position that can be reached was visited, and none wins."""
    UNKNOWN = "unknown"
    """The budget ran out first."""


class Effort(Enum):
    """How hard to look for a short line. The verdict is the same at every effort."""

    # Each beam looks only for a line shorter than the last, which spares it hopeless boards.
    ANY = ()
    QUICK = (Beam(60, False),)
    NORMAL = (*QUICK, Beam(580, False))
    THOROUGH = (*NORMAL, Beam(8000, True))


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()
    """Moves that the engine has played to a win. Empty without a win, and when already won."""
    moves: int = 0
    """The line's move count, in which cards that auto-play would take are free."""


@dataclass(frozen=True, slots=True)
class FewestCells:
    at_least: int
    """The game is proved lost with fewer cells than this: 5 if no number wins."""
    at_most: int | None
    """The fewest cells with which a win was found, if any."""

    @property
    def exactly(self) -> int | None:
        """None if no number of cells wins, or if the budget left the question open."""
        return self.at_most if self.at_most == self.at_least else None


def judge(position: Position, *, budget: int = NORMAL_BUDGET, compiled: bool = True) -> Verdict:
    """The verdict alone, which is the same with auto-play on and off.

    Not `compiled`, it suits a budget of some thousand positions, and never waits for the compiler.
    """
    layout, start = _prepare(position, budget, compiled=compiled)
    return _decide(layout, start, budget, compiled=compiled, with_moves=False)[0]


def solve(
    position: Position,
    *,
    effort: Effort = Effort.NORMAL,
    autoplay: bool = True,
    budget: int = NORMAL_BUDGET,
) -> Solution:
    """The verdict, with a winning line for a game that has this auto-play setting."""
    layout, start = _prepare(position, budget)
    verdict, first_found = _decide(layout, start, budget)
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)
    moves = first_found
    for attempt in effort.value:
        moves = _shortened(layout, start, moves, attempt)
    if effort.value and moves is first_found:
        moves = _shortened(layout, start, moves, _LAST_RESORT)
    return Solution(Verdict.WINNABLE, *replay(position, moves, autoplay=autoplay))


def fewest_cells(position: Position, *, budget: int = NORMAL_BUDGET) -> FewestCells:
    """How many free cells, occupied ones included, it takes to win. Each try gets the budget."""
    held = tuple(card for card in position.cells if card is not None)
    at_least = len(held)
    for cells in range(len(held), MAX_CELLS + 1):
        verdict = judge(
            replace(position, cells=held + (None,) * (cells - len(held))), budget=budget
        )
        if verdict is Verdict.WINNABLE:
            return FewestCells(at_least, cells)
        if verdict is Verdict.LOST:
            at_least = cells + 1
    return FewestCells(at_least, None)


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that the first question need not."""
    solve(deal(1), effort=Effort.QUICK)


def _shortened(layout: Layout, start: Board, moves: list[int], attempt: Beam) -> list[int]:
    depth = min(len(moves) - 1, _LONGEST_BEAM)
    return (depth > 0 and beam.search(layout, start, SHORT_LINE, attempt, depth)) or moves


def _prepare(position: Position, budget: int, *, compiled: bool = True) -> tuple[Layout, Board]:
    if not 1 <= budget <= MAX_BUDGET:
        raise ValueError(f"A budget is 1 to {MAX_BUDGET:,} positions, not {budget:,}.")
    layout, board = lay_out(position, compiled=compiled)
    return layout, auto_play(layout, board)


def _decide(
    layout: Layout, start: Board, budget: int, *, compiled: bool = True, with_moves: bool = True
) -> tuple[Verdict, list[int]]:
    """The verdict, and the moves of any win."""
    finding = exhaustive.search(layout, start, ANY_WIN, budget, compiled=compiled)
    if finding.is_won:
        return Verdict.WINNABLE, moves_to(finding.tree, finding.positions) if with_moves else []
    if finding.is_lost:
        return Verdict.LOST, []
    del finding  # Its tree is large.
    # Best-first can spend the whole budget in one dead end, which a beam walks past.
    width = min(budget // _LONGEST_BEAM, _SECOND_OPINION_WIDTHS[-1])
    if compiled and width in _SECOND_OPINION_WIDTHS:
        moves = beam.search(layout, start, SHORT_LINE, Beam(width, True), _LONGEST_BEAM)
        if moves:
            return Verdict.WINNABLE, moves
    return Verdict.UNKNOWN, []
