"""Questions about numbered deals."""

import secrets

from games.engine import MAX_CELLS, deal
from games.solver import Verdict, judge

# Nearly every deal is decided in far fewer positions, and one that is not can be passed over.
_SIFTING_BUDGET = 200_000
# Most deals are won in this many, which plain Python searches in some tens of milliseconds.
_UNCOMPILED_BUDGET = 1500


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


def draw_winnable_uncompiled(deals: range) -> int:
    """As `draw_winnable`, for a process that must not wait for the compiler."""
    while True:
        number = secrets.choice(deals)
        if judge(deal(number), budget=_UNCOMPILED_BUDGET, compiled=False) is Verdict.WINNABLE:
            return number


def _is(verdict: Verdict, number: int, cells: int) -> bool:
    return judge(deal(number, cells), budget=_SIFTING_BUDGET) is verdict
