from contextlib import suppress
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import (
    account_deleted,
    data_requested,
    guest_signed_in,
    waiting_news_requested,
)
from common.errors import RefusedError
from games.analysis.signals import Embargo, embargoes_requested
from games.races import news
from games.races.models import Race
from games.races.models.races import EVENT_PREFIX
from games.races.services.finishing import settle
from games.races.services.invitations import waiting_invitations
from games.races.services.lobby import leave
from games.records.models import Game
from games.records.signals import game_ended, game_progressed


def _race_code(game: Game) -> str | None:
    return game.event.removeprefix(EVENT_PREFIX) if game.event.startswith(EVENT_PREFIX) else None


@receiver(game_progressed)
def show_the_room(game: Game, **kwargs: Any) -> None:
    if code := _race_code(game):
        news.game_progressed(code, game)


@receiver(game_ended)
def settle_after_the_last_game(game: Game, **kwargs: Any) -> None:
    if code := _race_code(game):
        for race in Race.objects.under_way().filter(code=code):
            settle(race=race)


@receiver(embargoes_requested)
def withhold_help_on_running_races(player: User | None, **kwargs: Any) -> list[Embargo]:
    """Strangers keep their help on an unrated deal, or opening a room could switch it off."""
    concerned = Q(rated=True) | Q(entrants__player=player) if player else Q(rated=True)
    deals = Race.objects.under_way().filter(concerned).values_list("deal", flat=True)
    reason = "This deal is being raced right now. Help comes back when the race ends."
    return [Embargo(deal, reason) for deal in set(deals) if deal]


@receiver(waiting_news_requested)
def repeat_open_invitations(user: User, **kwargs: Any) -> list[dict[str, Any]]:
    return waiting_invitations(user)


@receiver(guest_signed_in)
def move_seats_to_the_account(guest: User, user: User, **kwargs: Any) -> None:
    """Where both had a seat, the guest's stays the guest's, as its game does."""
    seats = guest.entries.exclude(race__in=user.entries.values("race"))
    races = Race.objects.filter(pk__in=list(seats.values_list("race", flat=True)))
    seats.update(player=user)
    races.update(version=F("version") + 1)
    Race.objects.filter(host=guest).update(host=user)
    guest.chat_messages.update(author=user)
    for race in Race.objects.lobbies().filter(entrants__player=guest):
        leave(race=race, player=guest)
    for race in races.filter(finished_at=None, cancelled_at=None):
        news.race_changed(race.code)


@receiver(data_requested)
def export_races(user: User, **kwargs: Any) -> dict[str, Any]:
    races = user.entries.values(
        "game", "place", "forfeited", "rating_before", "rating_after", code=F("race__code")
    )
    chat = user.chat_messages.values("text", "created_at", code=F("race__code"))
    return {"races": list(races), "chat": list(chat)}


@receiver(account_deleted)
def leave_every_room(user: User, **kwargs: Any) -> None:
    for race in Race.objects.filter(entrants__player=user, finished_at=None, cancelled_at=None):
        with suppress(RefusedError):
            leave(race=race, player=user)
    user.chat_messages.update(text="", hidden=True)
    user.invitations.all().delete()
