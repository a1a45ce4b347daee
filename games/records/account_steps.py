"""What signing in, an export and a deletion do to games."""

from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from common.downloads import in_batches
from games.records.competitions import may_see
from games.records.models import Game, Kind, Status
from games.records.payloads import record_json
from games.records.services import abandon


def move_games(guest: User, user: User) -> None:
    """The account loses nothing: not its running game, and not a win's place as a first attempt."""
    running = Game.objects.filter(player__in=[guest, user], set_aside=False).running_solo()
    if len(both := list(running.select_for_update(no_key=True))) == 2:
        if spare := [game for game in both if not game.is_worth_keeping]:
            abandon(spare[-1])
        else:
            running.filter(player=guest).update(set_aside=True)

    # Of two first attempts at a deal the account's stays one, unless only an earlier one won.
    guests, accounts = (player.games.filter(first_attempt=True) for player in (guest, user))
    earlier = guests.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
    outdone = accounts.filter(Exists(earlier.filter(status=Status.WON))).exclude(status=Status.WON)
    outdone.update(first_attempt=False)
    guests.filter(Exists(accounts.filter(deal=OuterRef("deal")))).update(first_attempt=False)
    # A second attempt at one daily can be played out, but is neither a win nor a loss.
    for player, other in ((guest, user), (user, guest)):
        days = other.games.filter(kind=Kind.DAILY).values("event")
        second = player.games.filter(kind=Kind.DAILY, event__in=days, first_attempt=False)
        second.filter(status=Status.PLAYING).update(rankable=False)
    # Where both played in one race or tournament, the guest's games stay: nobody enters twice.
    entered = [Kind.RACE, Kind.TOURNAMENT]
    events = user.games.filter(kind__in=entered).values("event")
    guest.games.exclude(kind__in=entered, event__in=events).update(player=user)


def export_games(user: User) -> dict[str, Any]:
    games = (game for game in in_batches(user.games.all(), by="started_at") if may_see(game, user))
    return {"games": ({"started_at": game.started_at, **record_json(game, user)} for game in games)}


def abandon_running_games(user: User) -> None:
    abandon(*Game.objects.filter(player=user).running_solo())
