"""Who has a socket open, and where, across all processes."""

from collections.abc import Iterable
from datetime import timedelta
from weakref import WeakValueDictionary

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Presence, User
from common.errors import TooFastError

RENEW_S = 20
LIFETIME = timedelta(seconds=50)
MAX_SOCKETS_A_PLAYER = 40

# Weakly, so that a socket which ended without departing is not kept present.
_held_here: WeakValueDictionary[int, Presence] = WeakValueDictionary()


def arrive(player: User | None, place: str) -> Presence:
    """It is renewed for as long as the caller keeps it."""
    presence = Presence.objects.create(
        user=player, place=place, expires_at=timezone.now() + LIFETIME
    )
    # Counted after arriving, so that many cannot slip in at once.
    if player and Presence.objects.live().filter(user=player).count() > MAX_SOCKETS_A_PLAYER:
        depart(presence)
        raise TooFastError(
            "too_many_sockets",
            f"A player can have {MAX_SOCKETS_A_PLAYER} sockets open. Close some tabs.",
        )
    _held_here[presence.pk] = presence
    return presence


def depart(presence: Presence) -> None:
    _held_here.pop(presence.pk, None)
    Presence.objects.filter(pk=presence.pk).delete()


def present_at(place: str) -> QuerySet[Presence]:
    return Presence.objects.live().filter(place=place)


def online_among(user_ids: Iterable[int]) -> set[int]:
    online = Presence.objects.live().filter(user__in=user_ids)
    return set(online.values_list("user", flat=True))


def renew_presences() -> None:
    # `valuerefs` is the one view that other threads cannot change midway.
    if held := [presence.pk for ref in _held_here.valuerefs() if (presence := ref())]:
        Presence.objects.filter(pk__in=held).update(expires_at=timezone.now() + LIFETIME)


def forget_the_presences_of_dead_processes() -> None:
    Presence.objects.filter(expires_at__lt=timezone.now() - timedelta(hours=1)).delete()
