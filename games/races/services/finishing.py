"""How a race ends, and how its result is repaired afterwards."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from accounts.models import User
from common.errors import ConflictError
from games.races import news, ratings
from games.races.models import Entrant, Phase, Race
from games.races.placing import final_places
from games.races.services.changing import changing, require_phase, seat_of
from games.records.models import Game, GameQuerySet, Status
from games.records.services import abandon


def settle(*, race: Race) -> None:
    """Finish the race if its time is up or nobody is still playing. Anyone may call, any time."""
    with changing(race):
        if race.is_over or race.ends_at is None:
            return
        if race.is_overdue or not _games(race).filter(status=Status.PLAYING).exists():
            race.finished_at = min(timezone.now(), race.ends_at)
            _close_games(race, at=race.finished_at)
            _place(race)
            if race.rated:
                ratings.rate(race)


@transaction.atomic
def forfeit(*, race: Race, player: User) -> None:
    with changing(race):
        entrant = seat_of(race, player)
        if entrant.forfeited:
            return
        require_phase(race, Phase.COUNTDOWN, Phase.RUNNING)
        if race.is_overdue or entrant.game is None or not abandon(game=entrant.game):
            raise ConflictError("game_over", "Your game is already over.")
        entrant.forfeited = True
        entrant.save(update_fields=["forfeited"])
    settle(race=race)


def cancel(*, race: Race, reason: str) -> None:
    """End a race with no result. Its room is told the reason at once."""
    with changing(race):
        require_phase(race, Phase.LOBBY, Phase.COUNTDOWN, Phase.RUNNING)
        race.cancelled_at, race.cancel_reason = timezone.now(), reason[:500]
        # A game cut short is no fault of its player, so it counts for nothing.
        _games(race).filter(status=Status.PLAYING).update(rankable=False)
        _close_games(race, at=race.cancelled_at)


@transaction.atomic
def repair_results(*, player: User, game: Game | None = None) -> None:
    """Redo places and ratings after one game was voided or restored, or else after the player
    was banned, barred or let back."""
    entries = Entrant.objects.filter(player=player, **({"game": game} if game else {}))
    races = Race.objects.filter(pk__in=entries.values("race"))
    for race in races.filter(finished_at__isnull=False):
        _place(race)
    races.update(version=F("version") + 1)
    if since := races.aggregate(first=Min("rated_at"))["first"]:
        ratings.rebuild(since=since)
    for code in races.order_by("-active_at").values_list("code", flat=True)[:10]:
        news.race_changed(code)


def _games(race: Race) -> GameQuerySet:
    return Game.objects.filter(event=race.event)


def _close_games(race: Race, *, at: datetime) -> None:
    _games(race).update(private_until=at)
    for game in _games(race).filter(status=Status.PLAYING):
        abandon(game=game, at=at)


def _place(race: Race) -> None:
    entrants = list(race.entrants.select_related("player", "game", "ghost"))
    places = final_places(race, entrants)
    for entrant in entrants:
        entrant.place = places.get(entrant.pk)
    Entrant.objects.bulk_update(entrants, ["place"])
