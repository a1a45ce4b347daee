"""Tournaments and series as JSON, for routes, pages and sockets."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from common.errors import RefusedError
from games.analysis.facts import known_pars
from games.records.models import MILLISECOND
from games.tournaments import scoring
from games.tournaments.models import Series, Terms, Tournament
from games.tournaments.services.entering import require_a_place
from games.tournaments.standings import Standings, in_order

_AS_STORED = (
    *("code", "name", "description", "format", "visibility", "deal_count", "allow_undo"),
    *("duration_s", "time_limit_s", "break_s", "knockout", "broadcast_delay_s"),
)


def terms_json(terms: Terms) -> dict[str, Any]:
    return {
        **{name: getattr(terms, name) for name in _AS_STORED},
        "difficulty": terms.difficulty or None,
        "organiser": terms.organiser.as_json() if terms.organiser else None,
        "club": terms.club.as_json() if terms.club else None,
    }


def series_json(series: Series) -> dict[str, Any]:
    waiting = series.tournaments.scheduled().first()
    return {
        **terms_json(series),
        "repeat": series.repeat,
        "first_day": series.first_day.isoformat(),
        "local_time": series.local_time.isoformat("minutes"),
        "zone": series.zone,
        "best_of": series.best_of,
        "stopped": series.stopped_at is not None,
        "next": waiting.code if waiting else None,
    }


def listed_json(tournament: Tournament) -> dict[str, Any]:
    return {
        **terms_json(tournament),
        "phase": str(tournament.phase),
        "starts_at": tournament.starts_at.isoformat(),
        "ends_at": (tournament.finished_at or tournament.ends_at).isoformat(),
    }


def shared_json(standings: Standings) -> dict[str, Any]:
    """All that is the same for every viewer, except the clocks and the rows. So it is in English.

    This is the one place where a tournament's deal numbers leave the server.
    """
    tournament = standings.tournament
    deals: list[int | None] = [None] * tournament.deal_count
    if tournament.is_over:
        deals = list(tournament.deals.values_list("number", flat=True))
    pars = known_pars(deals)
    return {
        **listed_json(tournament),
        "series": tournament.series.code if tournament.series else None,
        "deals": deals,
        "pars": [pars.get(number or 0) for number in deals],
        "round": tournament.round,
        "places_that_stay": _places_that_stay(tournament),
        "entrant_count": len(standings.ranks),
        "max_entrants": tournament.max_entrants,
        "pages": standings.pages,
        "tie_rule": scoring.tie_rule(tournament),
        "cancel_reason": tournament.cancel_reason,
        "cancel_code": tournament.cancel_code,
        "cancel_note": tournament.cancel_note,
    }


def clocks_json(tournament: Tournament) -> dict[str, int | None]:
    """Times are sent as what remains, so that a wrong clock on a device is harmless."""
    now = timezone.now()

    def ms_until(moment: datetime | None) -> int | None:
        return max(0, (moment - now) // MILLISECOND) if moment and not tournament.is_over else None

    ends_at, starts_at = tournament.round_ends_at, tournament.round_starts_at
    return {
        "starts_in_ms": None if ends_at else ms_until(starts_at or tournament.starts_at),
        "ends_in_ms": ms_until(ends_at),
        "wait_ends_in_ms": ms_until(tournament.wait_ends_at),
    }


def tournament_json(
    tournament: Tournament, viewer: User | None, page: int | None = None, *, grid: bool = False
) -> dict[str, Any]:
    standings = Standings(tournament)
    players = standings.players_on(page)
    rows = standings.rows([*players, *([viewer.pk] if viewer else [])], with_results=grid)
    return {
        **shared_json(standings),
        **clocks_json(tournament),
        "standings": in_order(rows, players),
        "entry": rows.get(viewer.pk) if viewer else None,
        "may_organise": tournament.is_run_by(viewer),
        "join_refusal": _join_refusal(tournament, viewer),
    }


def _places_that_stay(tournament: Tournament) -> int | None:
    """In a knockout, after the round that is being played or comes next. 0 for the final."""
    if not tournament.knockout or tournament.is_over:
        return None
    starters = tournament.entries.listed().filter(out_after=None).count()
    order = tournament.round if tournament.round_ends_at else tournament.round + 1
    return scoring.places_that_stay(starters, rounds_left=tournament.deal_count - order)


def _join_refusal(tournament: Tournament, viewer: User | None) -> dict[str, Any] | None:
    try:
        require_a_place(tournament, viewer)
    except RefusedError as refusal:
        return refusal.as_json()
    return None
