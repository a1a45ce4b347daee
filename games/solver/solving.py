"""The questions that the solver answers."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from games.engine import MAX_CELLS, Move, Position, deal
from games.solver import beam, exhaustive
from games.solver.boards import Board, Layout, lay_out
from games.solver.lines import replay
from games.solver.moves import auto_play

NORMAL_BUDGET = 2_000_000
"""The most positions that one search holds, at about 50 bytes each."""
MAX_BUDGET = 200_000_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    """Every position that can be reached was visited, and none wins."""
    UNKNOWN = "unknown"
    """The budget ran out first."""


class Effort(Enum):
    """How hard to look for a short line. The verdict is the same at every effort."""

    ANY = 0
    QUICK = 100
    NORMAL = 500
    THOROUGH = 5000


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


def judge(position: Position, *, budget: int = NORMAL_BUDGET) -> Verdict:
    """The verdict alone, which is the same with auto-play on and off."""
    return _verdict(exhaustive.search(*_prepare(position, budget), budget))


def solve(
    position: Position,
    *,
    effort: Effort = Effort.NORMAL,
    autoplay: bool = True,
    budget: int = NORMAL_BUDGET,
) -> Solution:
    """The verdict, with a winning line for a game that has this auto-play setting."""
    layout, start = _prepare(position, budget)
    finding = exhaustive.search(layout, start, budget)
    moves = finding.moves
    if moves is None:
        return Solution(_verdict(finding))
    if effort is not Effort.ANY:
        moves = beam.shorten(layout, start, moves, effort.value)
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


def _prepare(position: Position, budget: int) -> tuple[Layout, Board]:
    if not 1 <= budget <= MAX_BUDGET:
        raise ValueError(f"A budget is 1 to {MAX_BUDGET:,} positions, not {budget:,}.")
    layout, board = lay_out(position)
    return layout, auto_play(layout, board)


def _verdict(finding: exhaustive.Finding) -> Verdict:
    if finding.moves is not None:
        return Verdict.WINNABLE
    return Verdict.LOST if finding.exhausted else Verdict.UNKNOWN
