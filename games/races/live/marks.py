"""A few numbers for each race, by which a room can tell that it has missed news."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import Count, Sum

from accounts.models import Presence
from games.races.models import Race
from games.races.models.races import EVENT_PREFIX
from games.races.snapshots import Snapshot


class Mark(NamedTuple):
    version: int
    starts_at: datetime | None
    sockets: int
    commands: int

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        commands = sum(entrant.game.version for entrant in snapshot.entrants if entrant.game)
        return cls(snapshot.race.version, snapshot.race.starts_at, len(snapshot.present), commands)

    def covers(self, earlier: Self) -> bool:
        """Whether it is the same, but for moves made since."""
        return self[:-1] == earlier[:-1] and self.commands >= earlier.commands


def read_marks(codes: Collection[str]) -> dict[str, Mark]:
    """Two queries for any number of races."""
    present = Presence.objects.live().filter(place__in=[EVENT_PREFIX + code for code in codes])
    sockets = dict(present.values_list("place").annotate(Count("pk")))
    races = Race.objects.filter(code__in=codes).values_list("code", "version", "starts_at")
    totals = races.annotate(commands=Sum("entrants__game__version", default=0))
    return {
        code: Mark(version, starts_at, sockets.get(EVENT_PREFIX + code, 0), commands)
        for code, version, starts_at, commands in totals
    }
