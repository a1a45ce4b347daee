"""The lock and the checks that the services share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Case, F, When
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from common.broadcasts import publish
from common.errors import ConflictError, ForbiddenError
from games.races.models import Entrant, Phase, Race

_WRONG_PHASE = {
    Phase.LOBBY: gettext_lazy("This race has not started."),
    Phase.COUNTDOWN: gettext_lazy("This race has already started."),
    Phase.RUNNING: gettext_lazy("This race has already started."),
    Phase.FINISHED: gettext_lazy("This race is over."),
    Phase.CANCELLED: gettext_lazy("This race was cancelled."),
}


@contextmanager
def changing(race: Race, kind: str = "changed", **fields: Any) -> Iterator[None]:
    """Lock and refresh the race; then save it under a new version, and tell its room.

    The room reads the race again, unless `Snapshot.apply` knows that kind of change.
    """
    row, now = Race.objects.filter(pk=race.pk), timezone.now()
    touched: dict[str, Any] = {"active_at": now}
    if race.starts_at is None and (race.limits_waiting or kind != "ready"):
        # A change can move a lobby's deadlines. Among friends, who is ready moves none.
        in_the_lobby = When(starts_at=None, cancelled_at=None, then=now)
        touched["due_at"] = Case(in_the_lobby, default=F("due_at"))
    with transaction.atomic():
        # The write takes the lock, and if the version is ours there is nothing new to read.
        if row.filter(version=race.version).update(version=race.version + 1, **touched):
            race.version += 1
        else:
            row.update(version=F("version") + 1, **touched)
            race.refresh_from_db()
        version, before = race.version, _values(race)
        try:
            yield
        except BaseException:
            race.version = -1  # Rolled back, so it is no version of the row.
            raise
        if changed := [name for name, value in _values(race).items() if value != before[name]]:
            race.save(update_fields=changed)
        publish(race.topic, kind, version=version, **fields)


def require_phase(race: Race, *phases: Phase) -> None:
    if (phase := race.phase) not in phases:
        raise ConflictError("wrong_phase", _WRONG_PHASE[phase])


def require_host(race: Race, player: User) -> None:
    if race.host_id != player.pk:
        raise ForbiddenError("not_host", _("Only the host can do that."))


def refuse_if_removed(race: Race, player: User) -> None:
    """A removal holds for every race of the room, because they share their chat and racers."""
    if player.removed_from.filter(room=race.room).exists():
        raise removed_by_the_host()


def removed_by_the_host() -> ForbiddenError:
    return ForbiddenError("removed", _("The host has removed you from this room."))


def seat_of(race: Race, player: User) -> Entrant:
    try:
        return race.entrants.get(player=player)
    except Entrant.DoesNotExist:
        raise not_entered() from None


def not_entered() -> ForbiddenError:
    return ForbiddenError("not_entered", _("You are not in this race."))


def _values(race: Race) -> dict[str, Any]:
    return {name: value for name, value in vars(race).items() if not name.startswith("_")}
