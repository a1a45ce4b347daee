"""The open lobby, and quick match."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts import friends
from accounts.models import Presence, User
from common.errors import RefusedError
from games.races.models import Entrant, Race, Visibility
from games.races.models.entrants import IDLE_AFTER
from games.races.models.races import topic_of
from games.races.services.lobby import MAX_RACERS, join, open_room, set_ready

JUST_OPENED = timedelta(seconds=30)


def listed_races(viewer: User | None) -> QuerySet[Race]:
    if viewer is None:
        return listed_races_among((), ())
    return listed_races_among(friends.friend_ids(viewer), friends.avoided_ids(viewer))


def listed_races_among(friend_ids: Collection[int], avoided_ids: Collection[int]) -> QuerySet[Race]:
    """Public rooms, and friends' rooms for friends, that are racing or have someone in them."""
    listed = Q(visibility=Visibility.PUBLIC) | Q(visibility=Visibility.FRIENDS, host__in=friend_ids)
    place = Concat(Value(topic_of("")), OuterRef("code"))
    occupied = Exists(Presence.objects.live().filter(place=place, user__isnull=False))
    alive = Q(occupied) | Q(active_at__gt=timezone.now() - JUST_OPENED)
    races = (Race.objects.lobbies().filter(alive) | Race.objects.under_way()).filter(listed)
    return races.exclude(host__in=avoided_ids)


def races_of(player: User | None) -> QuerySet[Race]:
    """Those that are not over, and in which the player has a seat."""
    seats = player.entries.filter(left=False).values("race") if player else []
    return Race.objects.unsettled().filter(pk__in=seats)


def quick_match(*, player: User) -> Race:
    """A seat, ready, in the public room that has waited longest, or else in a new one.

    A room where someone has just acted comes first, and one that the player has left never does.
    Nor does one with a broadcast, a difficulty or a head start, which take the player's own yes.
    """
    seats = Entrant.objects.filter(race=OuterRef("pk"), player__isnull=False)
    candidates = (
        listed_races(player)
        .filter(starts_at=None, visibility=Visibility.PUBLIC, picked=True, best_of=1)
        .filter(broadcast_delay_s=None, difficulty="")
        .exclude(entrants__head_start_s__gt=0)
        .exclude(entrants__player__in=friends.avoided_ids(player))
        .exclude(leavers=player)
        .exclude(room__in=player.removed_from.values("room"))
        .alias(
            seated=Count("entrants"),
            is_mine=Exists(seats.filter(player=player)),
            is_awake=Exists(seats.filter(acted_at__gt=timezone.now() - IDLE_AFTER)),
        )
        .filter(seated__lt=MAX_RACERS)
        .order_by("-is_mine", "-is_awake", "created_at")
    )
    for race in candidates[:5]:
        # It may fill up or start between the query and the lock.
        with suppress(RefusedError):
            seen = race.terms_version
            join(race=race, player=player)
            set_ready(race=race, player=player, ready=True, terms_version=seen)
            return race
    return open_room(host=player, ready=True, visibility=Visibility.PUBLIC)
