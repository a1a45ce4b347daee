from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from accounts.models import User
from accounts.players import current_player, player_or_new_guest
from common.days import DAY, today
from common.pages import refusals_as_error_pages
from games.leaderboards.daily import Attempt, DailyRecord
from games.leaderboards.lookups import EARLIEST_DAY, daily_on
from games.leaderboards.pages.boards import board_context, deal_context
from games.leaderboards.queries import DailyQuery, View, read_query
from games.leaderboards.standing import DAILY_RULE, why_left_out
from games.records.models import Game
from games.tournaments.daily import start_daily
from games.tournaments.models import Daily


class DailyPageQuery(DailyQuery):
    month = serializers.DateField(input_formats=["%Y-%m"], default=None)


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
        earlier_month=month - DAY if Daily.objects.filter(day__lt=month).exists() else None,
        later_month=next_month if next_month <= today() else None,
    )
    if drawn and drawn.public_deal:
        context["revealed"] = deal_context(drawn.public_deal)
    return render(request, "leaderboards/daily.html", context)


@require_POST
@refusals_as_error_pages
def play_daily(request: HttpRequest) -> HttpResponse:
    player = player_or_new_guest(request)
    game, _ = start_daily(player=player, autoplay=player.preferences.get("autoplay", True))
    return redirect(game)


def card_context(record: DailyRecord) -> dict[str, Any]:
    can_start = record.is_today and record.game is None
    context: dict[str, Any] = {
        "daily": record,
        "would_abandon": can_start and _is_mid_game(record.player),
    }
    if record.game and record.attempt == Attempt.UNRANKED:
        left_out = why_left_out(record.game)
        context["unranked"] = left_out[1] if left_out else DAILY_RULE
    return context


def _is_mid_game(player: User | None) -> bool:
    if player is None:
        return False
    return Game.objects.filter(player=player, version__gt=0).running_solo().exists()
