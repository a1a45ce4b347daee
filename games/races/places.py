"""The one rule for places, and what follows from them: a match's score and head-to-head records.

Finishers rank by time; the rest by cards home, then by who got there first; forfeits last,
a later one above an earlier one. Equal results share a place, and a disqualified entrant has none.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q

from accounts.models import User
from games.races.models import Entrant, Race

Merit = tuple[int, ...]
"""Lower is better."""

UNORDERED_FORFEIT = (1, 0)
"""Release 0.1 kept no order of forfeits and gave them all the very last place, which they keep."""


def final_places(entrants: Sequence[Entrant]) -> dict[int, int]:
    """By entrant id."""
    merits = {entrant.pk: _merit(entrant) for entrant in entrants if not entrant.is_disqualified}
    last = max(2, len(merits))
    return places(merits) | {pk: last for pk in merits if merits[pk] == UNORDERED_FORFEIT}


def places(merits: Mapping[int, Merit]) -> dict[int, int]:
    return {pk: 1 + sum(other < merit for other in merits.values()) for pk, merit in merits.items()}


def _merit(entrant: Entrant) -> Merit:
    """A win is all 52 home, so one comparison serves finishers and the rest."""
    if entrant.forfeited or not (points := entrant.home_over_time):
        return (1, -(entrant.forfeit_order or 0))
    _, home = points[-1]
    return (-home, next(ms for ms, count in points if count >= home))


@dataclass(frozen=True)
class Score:
    """Of a best of 3, 5 or 7, which is a chain of races."""

    wins: Counter[str]
    """By username."""
    names: dict[str, str]
    decided: bool

    @property
    def winners(self) -> list[str]:
        most = max(self.wins.values(), default=0)
        return [name for name, wins in self.wins.items() if self.decided and wins == most > 0]


def score_after(race: Race) -> Score:
    """The match up to and including this race. First place wins a deal."""
    entrants = Entrant.objects.filter(race__match=race.match, race__round__lte=race.round)
    wins: Counter[str] = Counter()
    names = {}
    for entrant in entrants.select_related("player", "ghost__player"):
        names[entrant.username] = entrant.name
        wins[entrant.username] += entrant.place == 1
    last_deal_played = race.round >= race.best_of and race.finished_at is not None
    majority = max(wins.values(), default=0) > race.best_of // 2
    return Score(wins, names, decided=majority or last_deal_played)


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
