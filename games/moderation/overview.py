"""The site at a glance, for the admin's first page."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Presence, User
from common.days import midnight, today
from games.moderation.models import Case, Decision, Report
from games.races.models import Race
from games.records.models import Game, Standing, Status

SHOWN = 6
RECENT_MINUTES = 10
_LONGEST_LOBBY = timedelta(days=1)


@dataclass(frozen=True)
class Overview:
    online: int
    games: int
    wins: int
    races: int
    races_under_way: int
    reports: int
    held: int
    waiting: int
    oldest_cases: QuerySet[Case]
    latest_decisions: QuerySet[Decision]
    recent_minutes: int = RECENT_MINUTES


def overview_for(moderator: User) -> Overview:
    day_start = midnight(today())
    waiting = Case.objects.visible_to(moderator).waiting()
    # The first condition is only there for its index.
    races = Race.objects.filter(
        created_at__gte=day_start - _LONGEST_LOBBY, starts_at__gte=day_start
    )
    decisions = Decision.objects.exclude(moderator=None)
    return Overview(
        online=_players_online(),
        **Game.objects.filter(started_at__gte=day_start).aggregate(
            games=Count("*"), wins=Count("pk", filter=Q(status=Status.WON))
        ),
        races=races.count(),
        races_under_way=Race.objects.under_way().count(),
        reports=Report.objects.filter(case__in=waiting, closed_at=None).count(),
        held=waiting.filter(game__standing=Standing.HELD).count(),
        waiting=waiting.count(),
        oldest_cases=waiting.with_details().order_by("pk")[:SHOWN],
        latest_decisions=decisions.with_details()[:SHOWN],
    )


def _players_online() -> int:
    """A guest at the solo table has no socket, so a fresh deal counts as well."""
    connected = Presence.objects.live().exclude(user=None).values_list("user")
    since = timezone.now() - timedelta(minutes=RECENT_MINUTES)
    return connected.union(Game.objects.filter(started_at__gte=since).values_list("player")).count()
