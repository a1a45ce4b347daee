"""Who has a socket open, and where, across all processes."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Presence, User
from common.chores import chore
from common.errors import TooFastError

RENEW_S = 20
LIFETIME = timedelta(seconds=50)
MAX_SOCKETS_A_PLAYER = 40

_held_here: set[int] = set()


def arrive(player: User | None, place: str) -> Presence:
    if player and Presence.objects.live().filter(user=player).count() >= MAX_SOCKETS_A_PLAYER:
        raise TooFastError(
            "too_many_sockets",
            f"A player can have {MAX_SOCKETS_A_PLAYER} sockets open. Close some tabs.",
        )
    presence = Presence.objects.create(
        user=player, place=place, expires_at=timezone.now() + LIFETIME
    )
    _held_here.add(presence.pk)
    return presence


def depart(presence: Presence) -> None:
    _held_here.discard(presence.pk)
    Presence.objects.filter(pk=presence.pk).delete()


def present_at(place: str) -> QuerySet[Presence]:
    return Presence.objects.live().filter(place=place)


def online_among(user_ids: Iterable[int]) -> set[int]:
    online = Presence.objects.live().filter(user__in=user_ids)
    return set(online.values_list("user", flat=True))


@chore(every_s=RENEW_S)
def renew_presences() -> None:
    if held := list(_held_here):
        Presence.objects.filter(pk__in=held).update(expires_at=timezone.now() + LIFETIME)


@chore(every_s=3600)
def forget_the_presences_of_dead_processes() -> None:
    long_gone = Presence.objects.filter(expires_at__lt=timezone.now() - timedelta(hours=1))
    if long_gone.exists():
        long_gone.delete()
