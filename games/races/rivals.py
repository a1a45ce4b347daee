"""Head-to-head records."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Q

from accounts.models import User
from games.races.models import Entrant


def head_to_head(user: User, rival_ids: Iterable[int]) -> list[dict[str, Any]]:
    """For each rival met in a finished race: how often the user placed above, below and level."""
    meetings = Entrant.objects.filter(
        player__in=rival_ids, place__isnull=False, race__entrants__player=user
    ).annotate(my_place=F("race__entrants__place"))
    records = meetings.values(username=F("player__username")).annotate(
        wins=Count("pk", filter=Q(place__gt=F("my_place"))),
        losses=Count("pk", filter=Q(place__lt=F("my_place"))),
        ties=Count("pk", filter=Q(place=F("my_place"))),
    )
    return [dict(record) for record in records.order_by("username")]
