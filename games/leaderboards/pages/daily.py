from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from accounts.players import current_player, player_or_new_guest
from common.api import validated
from common.days import DAY, today
from common.errors import ConflictError
from common.language import reading_locale
from common.pages import refusals_as_error_pages
from games.leaderboards.daily import Attempt, DailyRecord
from games.leaderboards.lookups import EARLIEST_DAY, daily_on
from games.leaderboards.pages.boards import board_context, deal_context
from games.leaderboards.queries import DailyQuery, View, read_query
from games.leaderboards.standing import DAILY_RULE, cost_of_giving_up, why_left_out
from games.tournaments.daily import start_daily
from games.tournaments.models import Daily


class DailyPageQuery(DailyQuery):
    month = serializers.DateField(input_formats=["%Y-%m"], default=None)


class AttemptForm(serializers.Serializer[Any]):
    autoplay = serializers.BooleanField(default=None, allow_null=True)
    give_up = serializers.ListField(child=serializers.CharField(), default=list)


@never_cache
@require_safe
@refusals_as_error_pages
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    day = day or today()
    drawn = daily_on(day)
    query = read_query(DailyPageQuery, request)
    month = min(max(query.pop("month") or day, EARLIEST_DAY), today()).replace(day=1)
    view = View(current_player(request), **query)
    record = DailyRecord(view.viewer, day)
    now = record if record.is_today else DailyRecord(view.viewer, today())
    next_month = (month + 31 * DAY).replace(day=1)
    context = board_context(
        view,
        **card_context(record),
        page=view.of_daily(day),
        today=now,
        month=month,
        weeks=now.month(month),
        weekdays=_weekdays(),
        earlier_month=month - DAY if Daily.objects.filter(day__lt=month).exists() else None,
        later_month=next_month if next_month <= today() else None,
    )
    if drawn and drawn.public_deal:
        context["revealed"] = deal_context(drawn.public_deal)
    return render(request, "leaderboards/daily.html", context)


@require_POST
@refusals_as_error_pages
def play_daily(request: HttpRequest) -> HttpResponse:
    """A game in progress ends only once its player has seen the cost and posted its id."""
    player = player_or_new_guest(request)
    wish = validated(AttemptForm, request.POST)
    if wish["autoplay"] is None:
        wish["autoplay"] = player.preferences.get("autoplay", True)
    try:
        game, _ = start_daily(player=player, **wish)
    except ConflictError as refusal:
        if refusal.code != "game_in_progress":
            raise
        running = player.games.get(pk=refusal.extra["game"]["id"])
        context = {"game": running, "cost": cost_of_giving_up(running), **wish}
        return render(request, "leaderboards/give_up.html", context)
    return redirect(game)


def card_context(record: DailyRecord) -> dict[str, Any]:
    context: dict[str, Any] = {"daily": record}
    if record.game and record.attempt == Attempt.UNRANKED:
        left_out = why_left_out(record.game)
        context["unranked"] = left_out[1] if left_out else DAILY_RULE
    return context


def _weekdays() -> list[tuple[str, str]]:
    """Each one's initial and name, from Monday."""
    names = reading_locale().days["stand-alone"]
    return [(names["narrow"][day], names["wide"][day]) for day in range(7)]
