from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_deleted, data_requested, guest_signed_in
from games.records.models import Game
from games.records.serializers import record_json
from games.records.services import abandon


@receiver(guest_signed_in)
def move_games_to_the_account(guest: User, user: User, **kwargs: Any) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    both = Game.objects.filter(player__in=[guest, user])
    # A player has one solo game, and the newer is the one they are looking at.
    for older in both.running_solo().order_by("-started_at")[1:]:
        abandon(game=older)
    # Where both played in one event, the guest's game stays the guest's: nobody enters twice.
    shared_events = Game.objects.filter(player=user).exclude(event="").values("event")
    Game.objects.filter(player=guest).exclude(event__in=shared_events).update(player=user)

    earlier_attempt = both.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
    Game.objects.filter(Exists(earlier_attempt), player=user, first_attempt=True).update(
        first_attempt=False
    )


@receiver(data_requested)
def export_games(user: User, **kwargs: Any) -> dict[str, Any]:
    games = user.games.order_by("started_at").iterator()
    return {
        "games": [
            {"started_at": game.started_at, **record_json(game, user)}
            for game in games
            if game.is_visible_to(user)
        ]
    }


@receiver(account_deleted)
def end_the_running_game(user: User, **kwargs: Any) -> None:
    for game in Game.objects.filter(player=user).running_solo():
        abandon(game=game)
