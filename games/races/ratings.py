"""Race ratings: openskill's Plackett-Luce model over the places in rated races."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from openskill.models import PlackettLuce

from games.races.models import Entrant, Race, Rating
from games.races.models.ratings import START_MU, START_SIGMA

_MODEL = PlackettLuce(mu=START_MU, sigma=START_SIGMA)
_CHANGE_FIELDS = ["rating_before", "rating_after", "mu_after", "sigma_after"]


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

    seats = [(entrant, ratings[entrant.player_id]) for entrant in entrants]
    teams = [[_MODEL.rating(mu=rating.mu, sigma=rating.sigma)] for _, rating in seats]
    outcome = _MODEL.rate(teams, ranks=[float(entrant.place or 0) for entrant in entrants])
    for (entrant, rating), (after,) in zip(seats, outcome, strict=True):
        entrant.rating_before = rating.shown
        rating.become(after.mu, after.sigma, rating.races + 1, race.finished_at)
        entrant.rating_after = rating.shown
        entrant.mu_after, entrant.sigma_after = after.mu, after.sigma
    Entrant.objects.bulk_update(entrants, _CHANGE_FIELDS)


@transaction.atomic
def rebuild(*, since: datetime | None = None) -> int:
    """Rate again every race from `since` on, or all of them, and say how many there were."""
    races = Race.objects.filter(rated_at__isnull=False).order_by("rated_at")
    if since:
        races = races.filter(rated_at__gte=since)
    entrants = Entrant.objects.filter(race__in=races, rated=True)
    ratings = _locked(entrants.values_list("player", flat=True))
    entrants.update(**dict.fromkeys(_CHANGE_FIELDS))
    for rating in ratings.values():
        _rewind(rating)
    for race in races:
        rate(race)
    return len(races)


def _rewind(rating: Rating) -> None:
    """To the player's last change that still stands."""
    changes = Entrant.objects.filter(player=rating.pk, mu_after__isnull=False)
    last = changes.select_related("race").order_by("race__rated_at").last()
    if last and last.mu_after is not None and last.sigma_after is not None:
        rating.become(last.mu_after, last.sigma_after, changes.count(), last.race.finished_at)
    else:
        rating.become(START_MU, START_SIGMA, 0, None)


def _locked(player_ids: Iterable[int | None]) -> dict[int | None, Rating]:
    """In one order, so that two races with the same players cannot deadlock."""
    ids = sorted(set(filter(None, player_ids)))
    Rating.objects.bulk_create([Rating(player_id=pk) for pk in ids], ignore_conflicts=True)
    return {r.pk: r for r in Rating.objects.select_for_update().filter(pk__in=ids).order_by("pk")}
