from datetime import datetime

from django.db.models.functions import Concat
from django.utils import timezone

from games.records.models import Game, Status
from games.records.services.announcing import announce
from games.records.signals import game_ended


def abandon(*, game: Game, at: datetime | None = None) -> bool:
    """End a game unwon, and refresh it. False if it had ended already, perhaps just now."""
    abandoned = Game.objects.filter(pk=game.pk, status=Status.PLAYING).update(
        status=Status.ABANDONED,
        ended_at=at or timezone.now(),
        log=Concat("log", "log_tail"),
        log_tail="",
    )
    game.refresh_from_db()
    if abandoned:
        announce(game_ended, game)
    return bool(abandoned)
