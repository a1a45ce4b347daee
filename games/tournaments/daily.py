"""Drawing the daily deal, starting an attempt at it, and keeping it secret until the day ends."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.locks import lock_players
from accounts.models import User
from accounts.players import refuse_if_suspended
from common.days import today
from games import engine
from games.analysis.picking import pick_winnable_deal
from games.records import services as records
from games.records.competitions import Competition
from games.records.models import Game, GameQuerySet, Kind
from games.tournaments.models import Daily

DRAW_AHEAD = timedelta(hours=1)


class DailyDeal(Competition):
    why_no_help = gettext_lazy("Nobody gets help with today’s daily deal until the day is over.")

    def deals_without_help(self, player: User | None) -> list[int]:
        return [daily.deal for daily in Daily.objects.filter(day=today())]


def draw_daily(*, day: date) -> Daily:
    """That day's deal. The first call draws it at random, so nothing can foretell it."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    deal = pick_winnable_deal()
    return Daily.objects.get_or_create(day=day, defaults={"deal": deal})[0]


def draw_the_next_daily() -> None:
    """In the day's last hour, so that the rush at midnight finds the deal waiting."""
    if (day := (timezone.now() + DRAW_AHEAD).date()) > today():
        draw_daily(day=day)


def attempts_at(days: Sequence[date], player: User) -> GameQuerySet:
    """The one that counts comes first. Signing in can bring a guest's along as a second."""
    games = Game.objects.filter(player=player, kind=Kind.DAILY, event__in=map(str, days))
    return games.order_by("-first_attempt", "started_at")


def start_daily(
    *, player: User, autoplay: bool = True, give_up: Collection[str] | None = None
) -> tuple[Game, bool]:
    """The player's one attempt at today's deal, and whether this call started it."""
    refuse_if_suspended(player)
    daily = draw_daily(day=today())
    with transaction.atomic():
        lock_players(player.pk)  # The second click of a double click finds the first's game.
        if attempt := attempts_at([daily.day], player).first():
            return attempt, False
        game = records.new_game(player=player, autoplay=autoplay, **daily.game_terms())
        return records.start_solo_game(game=game, give_up=give_up), True


def hide_todays_deal(games: Sequence[Game]) -> None:
    """Whoever works out today's number may play it, but cannot publish a replay that way."""
    solo = [game for game in games if game.kind == Kind.SOLO]
    if solo and (daily := Daily.objects.filter(day=today()).first()):
        for game in solo:
            if game.deal == daily.deal or game.start == engine.deal(daily.deal).encode():
                game.private_until = max(game.private_until or daily.ends_at, daily.ends_at)
