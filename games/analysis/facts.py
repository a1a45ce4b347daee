"""Par and difficulty: computed once for a deal, and free for anyone to know."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from common.errors import TooFastError, UnavailableError
from games import engine, solver
from games.analysis import pool
from games.analysis.models import DealFacts
from games.analysis.turns import SITE, Asker
from games.records.models import Game, GameQuerySet

RATED_FOR = timedelta(weeks=26)
"""Deals played this recently get their facts unasked, for the trends on profiles."""
RATED_AFTER = timedelta(minutes=2)
"""A winner's page asks for them itself."""
DEALS_A_TURN = 20


def facts_of(deal: int, asker: Asker = SITE) -> DealFacts:
    """The first call for a deal waits for the solver, and may raise TooFastError."""
    if stored := DealFacts.objects.filter(deal=deal).first():
        return stored
    opening = engine.deal(deal)
    with pool.place(asker) as place:
        solution = place.run(solver.solve, opening, effort=solver.Effort.THOROUGH)
        fewest_cells = place.run(solver.fewest_cells, opening).exactly
    found = {
        "verdict": solution.verdict.value,
        "par": solution.moves if solution.line else None,
        "line": " ".join(map(str, solution.line)),
        "fewest_cells": fewest_cells,
    }
    return DealFacts.objects.get_or_create(deal=deal, defaults=found)[0]


def known_pars(deals: Iterable[int | None]) -> dict[int, int]:
    """Par for those of the deals that have one stored: one query, and no search."""
    stored = DealFacts.objects.filter(deal__in={deal for deal in deals if deal})
    return {deal: par for deal, par in stored.values_list("deal", "par") if par is not None}


def rated_games(within: timedelta = RATED_FOR) -> GameQuerySet:
    """Recent wins and losses. A secret deal is left out: its facts would give it away."""
    return Game.objects.public().filter(
        started_at__gte=timezone.now() - within,
        deal__isnull=False,
        free_cells=engine.MAX_CELLS,
        rankable=True,
        version__gt=0,
    )


class _Backlog:
    """How far back this process looks. Once it has caught up, a turn reads only the last days."""

    within = RATED_FOR


def rate_played_deals() -> None:
    """Or only deals that were won would have a difficulty, and every win rate by it be 100%."""
    known = DealFacts.objects.filter(deal=OuterRef("deal"))
    games = rated_games(_Backlog.within).filter(ended_at__lt=timezone.now() - RATED_AFTER)
    newest = games.filter(~Exists(known)).order_by("-started_at").values_list("deal", flat=True)
    deals = list(newest[:DEALS_A_TURN])
    with suppress(TooFastError, UnavailableError):  # The solver is busy or stuck: next time.
        for deal in filter(None, deals):
            facts_of(deal)
        _Backlog.within = RATED_FOR if len(deals) == DEALS_A_TURN else timedelta(days=2)
