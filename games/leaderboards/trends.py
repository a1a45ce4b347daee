"""How a player's time, moves over par and win rate have changed, by difficulty.

It is one query, and reads only the facts that are stored: a profile starts no search.
"""

from collections.abc import Callable, Sequence
from datetime import timedelta
from statistics import mean, median_low
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import pgettext

from accounts.models import User
from games.analysis.facts import rated_games
from games.analysis.models import DealFacts, Difficulty
from games.engine import IMPOSSIBLE_XP_DEALS
from games.records.models import Standing

MAX_GAMES = 300
MAX_GROUPS = 8
MIN_GROUP = 5
JUST_ENDED = timedelta(minutes=5)
"""Such a game's deal is about to be rated, so its having no difficulty skews nothing."""


class Result(NamedTuple):
    is_won: bool
    time_ms: int | None
    """This and `over_par` are only of a counted win without help."""
    over_par: int | None
    difficulty: Difficulty | None
    is_overdue: bool
    """Its deal should have been rated by now."""


class Trend(NamedTuple):
    first: int | None
    """None with too few games to compare."""
    last: int
    points: str
    """A line through the groups, in a box of 100 by 100."""
    is_better: bool


class Row(NamedTuple):
    label: str
    games: int
    time_ms: Trend | None
    over_par: Trend | None
    win_percent: Trend | None


def trends_of(player: User) -> list[Row]:
    """All recent games, then those of each difficulty that has any."""
    results = _results(player)
    losses = [result for result in results if not result.is_won]
    # Deals that were won are rated first, so until the lost ones follow, a rate would flatter.
    is_even = 10 * sum(loss.is_overdue for loss in losses) <= len(losses)
    rows = [_row(pgettext("difficulties", "All"), results, with_rate=True)]
    for level in Difficulty:
        of_level = [result for result in results if result.difficulty is level]
        rows.append(_row(str(level.label), of_level, with_rate=is_even))
    return [row for row in rows if row.games]


def _results(player: User) -> list[Result]:
    """Oldest first."""
    facts = DealFacts.objects.filter(deal=OuterRef("deal"))
    games = (
        rated_games()
        .filter(player=player)
        .exclude(Q(standing=Standing.VOIDED) | Q(deal__in=IMPOSSIBLE_XP_DEALS))
        .annotate(
            verdict=Subquery(facts.values("verdict")),
            par=Subquery(facts.values("par")),
            cells=Subquery(facts.values("fewest_cells")),
            is_clean=Q(standing=Standing.COUNTED, assisted=False),
            is_new=Q(ended_at__gt=timezone.now() - JUST_ENDED),
        )
        .order_by("-started_at")
        .values_list("time_ms", "wait_s", "moves", "verdict", "par", "cells", "is_clean", "is_new")
    )
    levels = {cells: DealFacts(fewest_cells=cells).difficulty for cells in (None, *range(5))}
    results = []
    for time_ms, wait_s, moves, verdict, par, cells, is_clean, is_new in games[:MAX_GAMES]:
        clean_ms = time_ms - wait_s * 1000 if time_ms is not None and is_clean else None
        over_par = moves - par if clean_ms is not None and par else None
        is_overdue = verdict is None and not is_new
        if verdict != "lost":
            results.append(
                Result(time_ms is not None, clean_ms, over_par, levels[cells], is_overdue)
            )
    return results[::-1]


def _row(label: str, results: Sequence[Result], *, with_rate: bool) -> Row:
    times = [result.time_ms for result in results if result.time_ms is not None]
    over_par = [result.over_par for result in results if result.over_par is not None]
    wins = [100 * result.is_won for result in results] if with_rate else []
    return Row(
        label,
        len(results),
        _trend(times, median_low, better=-1),
        _trend(over_par, median_low, better=-1),
        _trend(wins, mean, better=1),
    )


def _trend(
    values: Sequence[int], average: Callable[[Sequence[int]], float], *, better: int
) -> Trend | None:
    """The values in equal groups, each at its average. `better` is the sign of an improvement."""
    if not values:
        return None
    count, size = max(1, min(MAX_GROUPS, len(values) // MIN_GROUP)), len(values)
    groups = [
        int(average(values[i * size // count : (i + 1) * size // count])) for i in range(count)
    ]
    if count == 1:
        return Trend(None, groups[0], "", is_better=False)
    low, high = min(groups), max(groups)
    heights = [100 * (high - group) / (high - low) if high > low else 50 for group in groups]
    points = " ".join(f"{100 * i / (count - 1):.0f},{y:.0f}" for i, y in enumerate(heights))
    return Trend(groups[0], groups[-1], points, better * (groups[-1] - groups[0]) > 0)
