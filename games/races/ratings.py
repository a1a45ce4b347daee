"""Race ratings on Elo's scale, from the places in rated races. `benchmarks.ratings` checks it."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from openskill.models import BradleyTerryFull

from accounts.locks import lock_results
from accounts.models import User
from games.races.models import Entrant, Race, Rating
from games.races.models.ratings import START_MU, START_SIGMA

ratings_changed = Signal()
"""`ratings`, each with its player, in the transaction that saves them."""

CHANGE_FIELDS = ["rating_before", "rating_after", "mu_after", "sigma_after"]

# The model's odds grow by e with each sqrt(2 beta² + both sigma²) of lead. Between settled
# ratings, that has to come to Elo's ten to one at 400 points.
_SETTLED_SIGMA = 45
_MODEL = BradleyTerryFull(
    beta=math.sqrt((400 / math.log(10)) ** 2 / 2 - _SETTLED_SIGMA**2),
    tau=8,  # Added to sigma at each race, so that a rating can follow a player who improves.
    gamma=lambda _, racers, *__: _worth_of_a_duel(racers),
)
_RATING_FIELDS = ["mu", "sigma", "shown", "races", "last_race_at"]
_change_of, _state_of = attrgetter(*CHANGE_FIELDS), attrgetter(*_RATING_FIELDS)

_Ratings = dict[int | None, Rating]


def rate(race: Race, entrants: Iterable[Entrant]) -> None:
    """Apply a race's places. The caller holds `lock_results`, and saves the race and entrants."""
    race.rated_at = timezone.now()  # Under the lock, so that a rebuild meets races in this order.
    rated = [entrant for entrant in entrants if entrant.rated]
    ratings = _ratings_of(entrant.player for entrant in rated if entrant.player)
    save(_apply(rated, ratings, race.finished_at))


@transaction.atomic
def rebuild(*, since: datetime | None = None) -> int:
    """Rate again every race from `since` on, or all of them, and say how many there were.

    A moderator waits for this, so it works in memory and writes only the rows that change.
    """
    lock_results()
    races = Race.objects.filter(rated_at__isnull=False)
    if since:
        races = races.filter(rated_at__gte=since)
    finished_at = dict(races.values_list("pk", "finished_at"))
    seats = Entrant.objects.filter(race__in=races, rated=True)
    entrants = list(seats.order_by("race__rated_at", "race_id", "pk"))
    ratings = _ratings_of(
        User.objects.filter(pk__in=seats.values("player")).select_related("rating")
    )
    old_changes = [_change_of(entrant) for entrant in entrants]
    old_states = {pk: _state_of(rating) for pk, rating in ratings.items()}

    for rating in ratings.values():
        rating.become(START_MU, START_SIGMA, 0, None)
    if since:
        earlier = Entrant.objects.filter(
            player__in=seats.values("player"), race__rated_at__lt=since
        )
        for player_id, mu, sigma, at in earlier.order_by("race__rated_at", "race_id").values_list(
            "player", "mu_after", "sigma_after", "race__finished_at"
        ):
            if mu is not None and sigma is not None:
                ratings[player_id].become(mu, sigma, ratings[player_id].races + 1, at)
    for race_id, field in groupby(entrants, attrgetter("race_id")):
        _apply(list(field), ratings, finished_at[race_id])

    changed = [e for e, old in zip(entrants, old_changes, strict=True) if _change_of(e) != old]
    Entrant.objects.save_all(changed, CHANGE_FIELDS)
    save([rating for pk, rating in ratings.items() if _state_of(rating) != old_states[pk]])
    return len(finished_at)


def after_a_race(
    before: Sequence[tuple[float, float]], places: Sequence[int]
) -> list[tuple[float, float]]:
    """Each racer's mu and sigma. A race is a duel between every two of them.

    Not Plackett-Luce: openskill's stretches the scale with the size of the field.
    """
    teams = [[_MODEL.rating(mu=mu, sigma=sigma)] for mu, sigma in before]
    outcome = _MODEL.rate(teams, ranks=[float(place) for place in places])
    worth = _worth_of_a_duel(len(before))
    return [
        (mu + worth * (after.mu - mu), after.sigma)
        for (mu, _), (after,) in zip(before, outcome, strict=True)
    ]


def _worth_of_a_duel(racers: int) -> float:
    """A racer's duels all rest on one game, so their sum varies (racers + 1) / 3 times too much."""
    return 3 / (racers + 1)


def _ratings_of(players: Iterable[User]) -> _Ratings:
    return {p.pk: getattr(p, "rating", None) or Rating(player=p) for p in players}


def _apply(entrants: list[Entrant], ratings: _Ratings, at: datetime | None) -> list[Rating]:
    """One race, in memory. Returns the ratings that it changed."""
    for entrant in entrants:
        entrant.rating_before = entrant.rating_after = entrant.mu_after = entrant.sigma_after = None
    seats = [(entrant, ratings[entrant.player_id]) for entrant in entrants if entrant.place]
    seats = [(entrant, rating) for entrant, rating in seats if not rating.player.is_barred]
    if len(seats) < 2:
        return []
    before = [(rating.mu, rating.sigma) for _, rating in seats]
    outcome = after_a_race(before, [entrant.place or 0 for entrant, _ in seats])
    for (entrant, rating), (mu, sigma) in zip(seats, outcome, strict=True):
        entrant.rating_before = rating.shown
        rating.become(mu, sigma, rating.races + 1, at)
        entrant.rating_after = rating.shown
        entrant.mu_after, entrant.sigma_after = mu, sigma
    return [rating for _, rating in seats]


def save(ratings: list[Rating]) -> None:
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["player"], update_fields=_RATING_FIELDS
    )
    ratings_changed.send(sender=Rating, ratings=ratings)
