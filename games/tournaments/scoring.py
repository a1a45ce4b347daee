"""The rules for places, points, dropping out and ranks. Nothing here queries."""

from bisect import bisect_left
from collections.abc import Mapping

from django.utils.translation import gettext_noop

from games.tournaments.models import Terms
from games.tournaments.models.entries import Outcome, Result

FINALISTS = 2
FIRST_PLACE_IN_A_SEASON = 100

Merit = tuple[float, ...]
"""Lower is better."""

_NEVER = float("inf")


def ranks(merits: Mapping[int, Merit]) -> dict[int, int]:
    """Equals share a rank, and the ranks that they use up are skipped."""
    ordered = sorted(merits.values())
    return {key: bisect_left(ordered, merit) + 1 for key, merit in merits.items()}


def merit(
    won: int, time_ms: int, points: int, out_after: int | None, last_place: int | None
) -> Merit:
    """One order serves every format: only rounds have points, and only knockouts drop anyone."""
    how_far = (-out_after, last_place or _NEVER) if out_after else (-_NEVER, 0)
    return (*how_far, -points, -won, time_ms)


def tie_rule(terms: Terms) -> str:
    """In English, as the API has it. The page translates it."""
    if terms.knockout:
        return gettext_noop(
            "Whoever lasts longer ranks higher, then by place in their last round, then points. "
            "Time is that of the deals won. Players who are still level share the rank."
        )
    if terms.is_rounds:
        return gettext_noop(
            "Most points, then most deals won, then least time. "
            "Time is that of the deals won. Players who are still level share the rank."
        )
    return gettext_noop(
        "Most deals won, then least time. "
        "Time is that of the deals won. Players who are still level share the rank."
    )


def places(results: Mapping[int, Result], *, with_waiting: bool = False) -> dict[int, int]:
    """In one round: winners by time, then the rest by cards home. No move, no place."""
    placed = {Outcome.WON, Outcome.UNFINISHED, *([Outcome.WAITING] if with_waiting else [])}
    return ranks(
        {
            key: (-result.home, 0 if result.outcome == Outcome.UNFINISHED else result.time_ms)
            for key, result in results.items()
            if result.outcome in placed
        }
    )


def points_for(place: int | None, starters: int) -> int:
    """One for last place, and one more for each place above it."""
    return starters - place + 1 if place else 0


def places_that_stay(starters: int, rounds_left: int) -> int:
    """The same share drops out each round, at least one player, so that two meet in the final.

    After the final nobody stays.
    """
    if starters <= FINALISTS or not rounds_left:
        return 0
    share: float = (FINALISTS / starters) ** (1 / rounds_left)
    return max(FINALISTS, min(starters - 1, round(starters * share)))


def season_points(rank: int, players: int) -> int:
    """The same for first place in any field, and falling evenly from there."""
    return max(1, round(FIRST_PLACE_IN_A_SEASON * (players - rank + 1) / players))
