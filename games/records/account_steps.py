"""What signing in, an export and a deletion do to games."""

from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.records.competitions import may_see
from games.records.models import Game, Kind
from games.records.payloads import record_json
from games.records.services import abandon


def move_games(guest: User, user: User) -> None:
    # A player has one solo game, and the newer is the one they are looking at.
    running = Game.objects.filter(player__in=[guest, user]).running_solo()
    abandon(*running.order_by("-started_at")[1:])
    for player, other in ((guest, user), (user, guest)):
        earlier = other.games.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
        player.games.filter(Exists(earlier), first_attempt=True).update(first_attempt=False)
    # Where both ran in one race, the guest's game stays the guest's: nobody enters twice.
    races = user.games.filter(kind=Kind.RACE).values("event")
    guest.games.exclude(kind=Kind.RACE, event__in=races).update(player=user)


def export_games(user: User) -> dict[str, Any]:
    games = (game for game in user.games.order_by("started_at").iterator() if may_see(game, user))
    return {"games": [{"started_at": game.started_at, **record_json(game, user)} for game in games]}


def abandon_the_running_game(user: User) -> None:
    abandon(*Game.objects.filter(player=user).running_solo())
