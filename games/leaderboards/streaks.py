"""A streak for each difficulty, of the games that count towards the winning streak.

A deal gets its difficulty after it is played, so these are read from the games each time.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from common.errors import TooFastError, UnavailableError
from games.analysis.facts import facts_of
from games.analysis.models import DealFacts, Difficulty
from games.engine import IMPOSSIBLE_XP_DEALS, MAX_CELLS
from games.leaderboards.daily import Streak
from games.records.models import Game, GameQuerySet, Kind, Standing, Status

GRACE = timedelta(days=1)
"""After this, a loss ends every streak until its deal is rated: any of them could be its own."""
DEALS_A_TURN = 10
_UNPROVED = -1
_LEVELS = {cells: DealFacts(fewest_cells=cells).difficulty for cells in range(MAX_CELLS + 1)}


class DifficultyStreaks(NamedTuple):
    levels: dict[Difficulty, Streak]
    waiting: int
    """Games whose deal has no difficulty yet."""
    latest: dict[str, Difficulty]
    """By id, the win that each running streak last grew by."""


def difficulty_streaks(player: User) -> DifficultyStreaks:
    """One query, and no search."""
    now, facts = timezone.now(), DealFacts.objects.filter(deal=OuterRef("deal"))
    games = (
        _streak_games()
        .filter(player=player)
        .annotate(
            # An impossible deal has no fewest cells either, and so ends no streak.
            cells=Subquery(facts.values(cells=Coalesce("fewest_cells", _UNPROVED))),
            is_clean=Q(status=Status.WON, assisted=False),
            is_secret=Q(private_until__gt=now),
            is_overdue=Q(ended_at__lt=now - GRACE),
        )
        .order_by("ended_at", "pk")
        .values_list("pk", "cells", "is_clean", "is_secret", "is_overdue")
    )
    runs: dict[Difficulty, list[str]] = {}
    best, waiting = dict.fromkeys(Difficulty, 0), 0
    for pk, cells, is_clean, is_secret, is_overdue in games:
        # A secret deal's difficulty would say something of it.
        if is_secret or cells is None:
            waiting += 1
            if is_overdue and not is_clean:
                runs.clear()
        elif (level := _LEVELS.get(cells)) and is_clean:
            runs.setdefault(level, []).append(pk)
            best[level] = max(best[level], len(runs[level]))
        elif level:
            runs.pop(level, None)
    levels = {level: Streak(len(runs.get(level, ())), best[level]) for level in Difficulty}
    return DifficultyStreaks(levels, waiting, {run[-1]: level for level, run in runs.items()})


class _Sweep:
    """How far back this process has come. At the oldest game it rests for a day."""

    reached: datetime | None = None
    rests_until: datetime | None = None


def rate_older_streak_deals() -> None:
    """`rate_played_deals` takes the recent ones, but a best streak may be of any age."""
    now = timezone.now()
    if _Sweep.rests_until and now < _Sweep.rests_until:
        return
    games = _streak_games().public().filter(started_at__lte=_Sweep.reached or now - GRACE)
    unrated = games.filter(~Exists(DealFacts.objects.filter(deal=OuterRef("deal"))))
    found = list(unrated.order_by("-started_at").values_list("deal", "started_at")[:DEALS_A_TURN])
    with suppress(TooFastError, UnavailableError):  # The solver is busy or stuck: next time.
        for deal, started_at in found:
            facts_of(deal or 0)
            _Sweep.reached = started_at
        if len(found) < DEALS_A_TURN:
            _Sweep.reached, _Sweep.rests_until = None, now + timedelta(days=1)


def _streak_games() -> GameQuerySet:
    """As `Tally.add` picks them."""
    return Game.objects.filter(
        kind__in=[Kind.SOLO, Kind.DAILY],
        picked=True,
        rankable=True,
        standing=Standing.COUNTED,
        free_cells=MAX_CELLS,
        version__gt=0,
        deal__isnull=False,
    ).exclude(Q(status=Status.PLAYING) | Q(deal__in=IMPOSSIBLE_XP_DEALS))
