"""Making a series, and each of its tournaments in turn."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_results
from accounts.models import User
from common.errors import ConflictError, MalformedError, TooFastError, UnavailableError
from common.outages import logging_failures
from common.tokens import random_token
from games.analysis.turns import SITE, Asker
from games.clubs.models import Club
from games.tournaments.models import Repeat, Series, Tournament
from games.tournaments.models.tournaments import CancelReason
from games.tournaments.services import organising, running
from games.tournaments.services.locking import lock_organiser, require_organiser

MAX_SERIES = 10
"""For one organiser, not counting those that have stopped."""
LONGEST_DAYS: dict[str, int] = {Repeat.DAILY: 1, Repeat.WEEKLY: 7, Repeat.MONTHLY: 31}
USUAL_BEST_OF: dict[str, int] = {Repeat.DAILY: 15, Repeat.WEEKLY: 8, Repeat.MONTHLY: 8}


def create_series(
    *, player: User, official: bool = False, asker: Asker = SITE, **asked: Any
) -> Series:
    organising.ORGANISING.hit(player.pk)
    series = Series()
    _set_terms(series, asked)
    organising.set_organiser(series, player, official=official)
    series.made_until = series.start_on(series.first_day)
    organising.require_a_start_to_come(series.made_until)
    numbers = organising.draw_deals(series, asker)
    with transaction.atomic():
        lock_organiser(series, player)
        if Series.objects.filter(organiser=player, stopped_at=None).count() >= MAX_SERIES:
            detail = _("You can have %(count)s series. Stop one first.") % {"count": MAX_SERIES}
            raise ConflictError("too_many", detail)
        series.save()
        organising.schedule(_tournament_of(series), series.made_until, numbers)
    return series


def edit_series(*, series: Series, player: User, asker: Asker = SITE, **asked: Any) -> None:
    """It changes the tournament that is next as well, and none that has started."""
    organising.ORGANISING.hit(player.pk)
    require_organiser(series, player)
    _set_terms(series, asked)
    starts_at = series.start_after(timezone.now())
    organising.require_a_start_to_come(starts_at)
    numbers = organising.draw_deals(series, asker)
    with transaction.atomic():
        lock_results()
        stored = Series.objects.get(pk=series.pk)
        if stored.stopped_at:
            raise ConflictError("wrong_phase", _("This series has stopped."))
        series.made_until = stored.made_until
        if waiting := series.tournaments.scheduled().select_for_update(no_key=True).first():
            organising.change_terms(waiting, series, starts_at, numbers)
            series.made_until = starts_at
        elif starts_at != stored.made_until:  # Or else that one was cancelled, and stays so.
            organising.schedule(_tournament_of(series), starts_at, numbers)
            series.made_until = starts_at
        series.save()


@transaction.atomic
def stop_series(*, series: Series, reason: str) -> None:
    """A tournament of it that is running plays on."""
    lock_results()
    series.stopped_at = series.stopped_at or timezone.now()
    series.save(update_fields=["stopped_at"])
    for tournament in series.tournaments.scheduled().select_for_update(no_key=True):
        if not running.delete_if_unused(tournament):
            organising.cancel(tournament=tournament, reason=reason)


@transaction.atomic
def reset_words(terms: Tournament | Series) -> None:
    """Also in the rest of its series, wherever either was copied, or they would come back."""
    lock_results()
    series = terms if isinstance(terms, Series) else terms.series
    same = Q(name=terms.name) | (Q(description=terms.description) & ~Q(description=""))
    words = {"name": f"Tournament {random_token(6)}", "description": ""}
    if series:
        Series.objects.filter(same, pk=series.pk).update(**words)
    tournaments = (
        series.tournaments.filter(same) if series else Tournament.objects.filter(pk=terms.pk)
    )
    tournaments.update(**words)
    terms.refresh_from_db()


def schedule_the_next_of_each_series() -> None:
    for series in Series.objects.filter(stopped_at=None, made_until__lte=timezone.now()):
        busy = suppress(TooFastError, UnavailableError)  # The solver is: next time.
        with logging_failures(f"Scheduling series {series.code}"), busy:
            _schedule_the_next(series)


def cancel_a_clubs_tournaments(club: Club) -> None:
    lock_results()
    reason = CancelReason.CLUB_CLOSED
    for series in Series.objects.filter(club=club, stopped_at=None):
        stop_series(series=series, reason=reason)
    for tournament in (
        Tournament.objects.not_over().filter(club=club).select_for_update(no_key=True)
    ):
        organising.cancel(tournament=tournament, reason=reason)


def _schedule_the_next(series: Series) -> None:
    """After an outage, those that were missed are skipped. A window that is still open is not."""
    if series.organiser and not series.organiser.is_active and not series.club_id:
        return stop_series(series=series, reason=CancelReason.ORGANISER_LEFT)
    still_open = timedelta(seconds=0 if series.is_rounds else series.duration_s)
    starts_at = series.start_after(max(series.made_until, timezone.now() - still_open))
    numbers = organising.draw_deals(series)
    with transaction.atomic():
        lock_results()
        unchanged = Series.objects.filter(
            pk=series.pk, made_until=series.made_until, stopped_at=None
        )
        if unchanged.update(made_until=starts_at):
            organising.schedule(_tournament_of(series), starts_at, numbers)
    return None


def _set_terms(series: Series, asked: dict[str, Any]) -> None:
    organising.set_terms(series, asked)
    series.best_of = series.best_of or USUAL_BEST_OF[series.repeat]
    if series.duration_s > timedelta(days=LONGEST_DAYS[series.repeat]).total_seconds():
        details: dict[str, str] = {
            Repeat.DAILY: _("A daily tournament must be over by the time the next one starts."),
            Repeat.WEEKLY: _("A weekly tournament must be over by the time the next one starts."),
            Repeat.MONTHLY: _("A monthly tournament must be over by the time the next one starts."),
        }
        raise MalformedError("malformed", details[series.repeat])


def _tournament_of(series: Series) -> Tournament:
    return Tournament(series=series, **series.terms())
