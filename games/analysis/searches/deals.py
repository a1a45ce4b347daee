"""Questions about numbered deals."""

import secrets

from games.engine import MAX_CELLS, deal
from games.solver import Effort, Solution, Verdict, fewest_cells, judge, solve

# Nearly every deal is decided in far fewer positions, and one that is not can be passed over.
_SIFTING_BUDGET = 200_000


def survey(number: int) -> tuple[Solution, int | None]:
    """The line that sets par, and the fewest cells that win, if that could be proved."""
    opening = deal(number)
    return solve(opening, effort=Effort.THOROUGH), fewest_cells(opening).exactly


def draw_winnable(
    deals: range, count: int, cells: int = MAX_CELLS, lost_with: int | None = None
) -> list[int]:
    """Unpredictable deals, each proved winnable with `cells` and proved lost with `lost_with`."""
    found: list[int] = []
    while len(found) < count:
        number = secrets.choice(deals)
        too_easy = lost_with is not None and not _is(Verdict.LOST, number, lost_with)
        if not too_easy and _is(Verdict.WINNABLE, number, cells):
            found.append(number)
    return found


def _is(verdict: Verdict, number: int, cells: int) -> bool:
    return judge(deal(number, cells), budget=_SIFTING_BUDGET) is verdict
