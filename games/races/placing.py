"""The one rule for places.

Finishers rank by time; the rest by cards home, then by who got there first; forfeits last.
Equal results share a place, and a disqualified entrant has none. Forfeits share the very last
place, so that nobody wins by one.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from games.races.models import Entrant, Race
from games.races.progress import Progress, recording_of, track_of

Key = TypeVar("Key")
Merit = tuple[int, ...]
"""Lower is better."""

FINISHED, UNFINISHED, FORFEITED = range(3)


def final_places(race: Race, entrants: Sequence[Entrant]) -> dict[int, int]:
    """By entrant id."""
    standing = [entrant for entrant in entrants if not entrant.is_disqualified]
    last = max(2, len(standing))
    merits = {entrant.pk: _merit(race, entrant) for entrant in standing}
    return {pk: last if merits[pk] == (FORFEITED,) else at for pk, at in places(merits).items()}


def places(merits: Mapping[Key, Merit]) -> dict[Key, int]:
    return {
        key: 1 + sum(other < merit for other in merits.values()) for key, merit in merits.items()
    }


def _merit(race: Race, entrant: Entrant) -> Merit:
    recording = recording_of(entrant)
    if entrant.forfeited or recording is None:
        return (FORFEITED,)
    if entrant.game:
        progress = Progress.of(entrant.game)
    else:
        progress = track_of(recording).at(race.time_limit_s * 1000)
    if progress.time_ms is not None:
        return (FINISHED, progress.time_ms)
    return (UNFINISHED, -progress.home, track_of(recording).first_reached(progress.home))
