from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.days import today
from common.pages import refusals_as_error_pages
from games import engine
from games.analysis.facts import known_pars
from games.analysis.text import PasteError, deal_number
from games.clubs.models import Club
from games.leaderboards.boards import By, daily_board, latest_wins, score_board
from games.leaderboards.lookups import measure_named
from games.leaderboards.models import Measure, Period
from games.leaderboards.queries import DealQuery, Scope, ScoreQuery, View, read_query
from games.leaderboards.ranking import TIE_RULE
from games.records.payloads import position_json

LEADERS = 5
LATEST = 8


def board_context(view: View, **more: Any) -> dict[str, Any]:
    own_clubs = None
    if view.viewer and not view.viewer.is_guest:
        own_clubs = Club.objects.filter(memberships__player=view.viewer).order_by("name")
    return {
        "view": view,
        "player": view.viewer,
        "measures": list(Measure),
        "orders": list(By),
        "scopes": list(Scope),
        "club": view.shown_club,
        "in_club": f"?club={view.shown_club.slug}" if view.shown_club else "",
        "own_clubs": own_clubs,
        "tie_rule": TIE_RULE,
        **more,
    }


def deal_context(deal: int) -> dict[str, Any]:
    return {
        "number": deal,
        "position": position_json(engine.deal(deal)),
        "par": known_pars([deal]).get(deal),
        "impossible": deal in engine.IMPOSSIBLE_XP_DEALS,
    }


@require_safe
@refusals_as_error_pages
def leaderboards(request: HttpRequest) -> HttpResponse:
    """One deal's board, or without `?deal=` the leaders of all the others."""
    typed = request.GET.get("deal", "").strip()
    if not typed:
        return _overview(request)
    deal = _read_deal(typed)
    if deal is None:
        return _overview(request, mistyped=typed[:40])
    view = View(current_player(request), **read_query(DealQuery, request))
    context = board_context(
        view,
        deal=deal,
        page=view.of_deal(deal),
        periods=list(Period),
        revealed=deal_context(deal),
    )
    return render(request, "leaderboards/deal.html", context)


@require_safe
@refusals_as_error_pages
def scores(request: HttpRequest, board: str) -> HttpResponse:
    measure = measure_named(board)
    view = View(current_player(request), **read_query(ScoreQuery, request))
    context = board_context(
        view, measure=measure, page=view.of_scores(measure), periods=measure.periods
    )
    return render(request, "leaderboards/scores.html", context)


def _overview(request: HttpRequest, mistyped: str = "") -> HttpResponse:
    view = View(current_player(request), club=request.GET.get("club", "").strip())
    context = board_context(
        view,
        daily_leaders=view.narrowed(daily_board(today())).top(LEADERS),
        leaders=[(each, view.narrowed(score_board(each)).top(LEADERS)) for each in Measure],
        latest=latest_wins(LATEST, view.shown_club),
        mistyped=mistyped,
    )
    return render(request, "leaderboards/overview.html", context, status=400 if mistyped else 200)


def _read_deal(typed: str) -> int | None:
    try:
        return deal_number(typed)
    except PasteError:
        return None
