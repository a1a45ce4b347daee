"""The lock and the checks that the services share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common.errors import ConflictError, ForbiddenError
from games.races import news
from games.races.models import Entrant, Phase, Race

_PHASE_WORDS = {
    Phase.LOBBY: "has not started",
    Phase.COUNTDOWN: "has already started",
    Phase.RUNNING: "has already started",
    Phase.FINISHED: "is over",
    Phase.CANCELLED: "was cancelled",
}


@contextmanager
def changing(race: Race) -> Iterator[None]:
    """Lock and refresh the race; then save it under a new version, and tell its room."""
    with transaction.atomic():
        race.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))
        yield
        race.version += 1
        race.active_at = timezone.now()
        race.save()
        news.race_changed(race.code)


def require_phase(race: Race, *phases: Phase) -> None:
    if (phase := race.phase) not in phases:
        raise ConflictError("wrong_phase", f"This race {_PHASE_WORDS[phase]}.")


def require_host(race: Race, player: User) -> None:
    if race.host_id != player.pk:
        raise ForbiddenError("not_host", "Only the host can do that.")


def seat_of(race: Race, player: User) -> Entrant:
    if entrant := race.entrants.select_related("game").filter(player=player).first():
        return entrant
    raise ForbiddenError("not_entered", "You are not in this race.")
