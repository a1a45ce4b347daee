"""Picking deals that are proved winnable."""

from concurrent.futures import Future
from threading import Lock

from django.utils.translation import gettext_lazy

from common.errors import AgainstTheRulesError
from games.analysis import pool
from games.analysis.models import Difficulty
from games.analysis.searches.deals import draw_winnable, draw_winnable_uncompiled
from games.analysis.turns import Asker
from games.engine import ALL_DEALS, MAX_CELLS

_BATCH = 64
_TOO_FEW_CELLS = {
    Difficulty.MEDIUM: gettext_lazy(
        "Medium deals take 2 free cells to win. Choose more cells, or an easier deal."
    ),
    Difficulty.HARD: gettext_lazy(
        "Hard deals take 3 free cells to win. Choose more cells, or an easier deal."
    ),
    Difficulty.EXPERT: gettext_lazy(
        "Expert deals take 4 free cells to win. Choose more cells, or an easier deal."
    ),
}


class Stock:
    """Proved deals, in this process's memory alone, where nothing can reveal them."""

    def __init__(self) -> None:
        self._deals: list[int] = []
        self._order: Future[list[int]] | None = None
        self._lock = Lock()

    def top_up(self) -> None:
        """Take in what has been proved, and order more when low."""
        with self._lock:
            if self._order and self._order.done():
                if not self._order.exception():
                    self._deals += self._order.result()
                self._order = None
            if self._order is None and len(self._deals) < _BATCH // 2:
                self._order = pool.submit(draw_winnable, ALL_DEALS, _BATCH)

    def take(self) -> int | None:
        self.top_up()
        with self._lock:
            return self._deals.pop() if self._deals else None


stock = Stock()


def keep_deals_in_stock() -> None:
    """The first run also starts a solver process, so that it compiles before anyone asks."""
    stock.top_up()


def pick_winnable_deal() -> int:
    """An unpredictable deal from the whole range, proved winnable. It never waits for the pool.

    With none in stock, as while the solver compiles, one is proved here and now.
    """
    return stock.take() or draw_winnable_uncompiled(ALL_DEALS)


def pick_winnable_deals(count: int, difficulty: Difficulty | None, asker: Asker) -> list[int]:
    """All different. With a difficulty it waits for the solver, a deal at a time."""
    deals: dict[int, None] = {}
    while len(deals) < count:
        if difficulty:
            deal = find_deal(asker=asker, deals=ALL_DEALS, cells=MAX_CELLS, difficulty=difficulty)
        else:
            deal = pick_winnable_deal()
        deals[deal] = None
    return list(deals)


def find_deal(*, asker: Asker, deals: range, cells: int, difficulty: Difficulty | None) -> int:
    """An unpredictable deal that can be won with that many cells. Waits for the solver."""
    lost_with = None
    if difficulty is Difficulty.EASY:
        cells = min(cells, difficulty.cells)
    elif difficulty:
        if cells < difficulty.cells:
            raise AgainstTheRulesError("too_few_cells", _TOO_FEW_CELLS[difficulty])
        cells, lost_with = difficulty.cells, difficulty.cells - 1
    with pool.place(asker) as place:
        return place.run(draw_winnable, deals, 1, cells, lost_with)[0]
