"""Race ratings: openskill's Plackett-Luce model over the places in rated races."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from openskill.models import PlackettLuce

from games.races.models import Entrant, Race, Rating
from games.races.models.ratings import START_MU, START_SIGMA

_MODEL = PlackettLuce(mu=START_MU, sigma=START_SIGMA)
_CHANGE_FIELDS = ["rating_before", "rating_after", "mu_after", "sigma_after"]
_change_of = attrgetter(*_CHANGE_FIELDS)
_state_of = attrgetter("mu", "sigma", "shown", "races", "last_race_at")

_Ratings = dict[int | None, Rating]


def rate(race: Race) -> None:
    """Apply a finished race's places to its players' ratings. Call it in a transaction."""
    entrants = list(race.entrants.filter(rated=True, place__isnull=False, player__is_barred=False))
    ratings = _locked(entrant.player_id for entrant in entrants)
    if race.rated_at is None:
        # Stamped under the players' locks, so that a rebuild meets their races in this order.
        race.rated_at = timezone.now()
        race.save(update_fields=["rated_at"])
    if len(entrants) < 2:
        return
    _apply(entrants, ratings, race.finished_at)
    for rating in ratings.values():
        rating.save()
    Entrant.objects.bulk_update(entrants, _CHANGE_FIELDS)


@transaction.atomic
def rebuild(*, since: datetime | None = None) -> int:
    """Rate again every race from `since` on, or all of them, and say how many there were.

    A moderator waits for this, so it replays in memory and writes only the rows that change.
    """
    races = Race.objects.filter(rated_at__isnull=False)
    if since:
        races = races.filter(rated_at__gte=since)
    seats = Entrant.objects.filter(race__in=races, rated=True)
    ratings = _locked(seats.values_list("player", flat=True))
    entrants = _in_order(seats)
    # A race may have been rated while the locks were awaited.
    while unlocked := {entrant.player_id for entrant in entrants} - ratings.keys():
        ratings |= _locked(unlocked)
        entrants = _in_order(seats)
    old_changes = [_change_of(entrant) for entrant in entrants]
    old_ratings = {pk: _state_of(rating) for pk, rating in ratings.items()}

    _rewind(ratings, seats, since)
    for (_, finished_at), group in groupby(entrants, attrgetter("race_id", "finished_at")):
        field = list(group)
        for entrant in field:
            entrant.rating_before = entrant.rating_after = None
            entrant.mu_after = entrant.sigma_after = None
        if len(placed := [e for e in field if e.place is not None and not e.barred]) >= 2:
            _apply(placed, ratings, finished_at)

    changed = [e for e, old in zip(entrants, old_changes, strict=True) if _change_of(e) != old]
    # An upsert, because `bulk_update` takes several times as long to build its query.
    Entrant.objects.bulk_create(
        changed, 500, update_conflicts=True, unique_fields=["id"], update_fields=_CHANGE_FIELDS
    )
    for pk, rating in ratings.items():
        if _state_of(rating) != old_ratings[pk]:
            rating.save()
    return races.count()


def _apply(entrants: list[Entrant], ratings: _Ratings, finished_at: datetime | None) -> None:
    """One race, in memory."""
    seats = [(entrant, ratings[entrant.player_id]) for entrant in entrants]
    teams = [[_MODEL.rating(mu=rating.mu, sigma=rating.sigma)] for _, rating in seats]
    outcome = _MODEL.rate(teams, ranks=[float(entrant.place or 0) for entrant in entrants])
    for (entrant, rating), (after,) in zip(seats, outcome, strict=True):
        entrant.rating_before = rating.shown
        rating.assume(after.mu, after.sigma, rating.races + 1, finished_at)
        entrant.rating_after = rating.shown
        entrant.mu_after, entrant.sigma_after = after.mu, after.sigma


def _in_order(seats: QuerySet[Entrant]) -> list[Any]:
    told = seats.annotate(finished_at=F("race__finished_at"), barred=F("player__is_barred"))
    return list(told.order_by("race__rated_at", "race_id", "pk"))


def _rewind(ratings: _Ratings, seats: QuerySet[Entrant], since: datetime | None) -> None:
    """To each player's last change before `since`, in memory."""
    for rating in ratings.values():
        rating.assume(START_MU, START_SIGMA, 0, None)
    if since is None:
        return
    earlier = Entrant.objects.filter(player__in=seats.values("player"), race__rated_at__lt=since)
    changes = earlier.order_by("race__rated_at", "race_id").values_list(
        "player", "mu_after", "sigma_after", "race__finished_at"
    )
    for player_id, mu, sigma, finished_at in changes:
        if mu is not None and sigma is not None and (known := ratings.get(player_id)):
            known.assume(mu, sigma, known.races + 1, finished_at)


def _locked(player_ids: Iterable[int | None]) -> _Ratings:
    """In one order, so that two races with the same players cannot deadlock."""
    ids = sorted(set(filter(None, player_ids)))
    Rating.objects.bulk_create([Rating(player_id=pk) for pk in ids], ignore_conflicts=True)
    return {r.pk: r for r in Rating.objects.select_for_update().filter(pk__in=ids).order_by("pk")}
