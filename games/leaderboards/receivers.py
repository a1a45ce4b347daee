from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_signed_in
from games.leaderboards import services
from games.records.models import Game
from games.records.signals import game_ended

_DECIDE_RANKING = frozenset({"is_active", "is_guest", "is_barred"})


@receiver(game_ended)
def record_the_result(game: Game, **kwargs: Any) -> None:
    services.record(game=game)


@receiver(post_save, sender=User)
def follow_the_player(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & _DECIDE_RANKING):
        services.relist(player_id=instance.pk)


@receiver(guest_signed_in)
def count_the_guests_games(guest: User, user: User, **kwargs: Any) -> None:
    services.repair(player_id=guest.pk)
    services.repair(player_id=user.pk)
