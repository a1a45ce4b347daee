from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.leaderboards import services
from games.races.models import Rating
from games.races.ratings import ratings_changed

_DECIDE_RANKING = frozenset({"is_active", "is_guest", "is_barred"})


@receiver(post_save, sender=User)
def follow_the_player(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & _DECIDE_RANKING):
        services.relist(player_id=instance.pk)


@receiver(ratings_changed)
def follow_the_ratings(ratings: list[Rating], **kwargs: Any) -> None:
    services.copy_ratings(ratings)
