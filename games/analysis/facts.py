"""Par and difficulty: computed once for a deal, and free for anyone to know."""

from collections.abc import Iterable

from games import engine, solver
from games.analysis import pool
from games.analysis.models import DealFacts
from games.analysis.turns import SITE, Asker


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
