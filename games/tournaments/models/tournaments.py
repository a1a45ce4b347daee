from datetime import datetime, timedelta
from enum import StrEnum
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common.days import DAY
from games.records.models import Game, GameQuerySet, Kind
from games.tournaments.models.series import Series
from games.tournaments.models.terms import Format, Terms

_NOT_OVER = Q(finished_at=None, cancelled_at=None)


class Phase(StrEnum):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class CancelReason(StrEnum):
    """Stored in English. A page words it from `Tournament.cancel_code`."""

    ORGANISER = "Its organiser cancelled it."
    ORGANISER_LEFT = "Its organiser has left the site."
    SERIES_STOPPED = "Its series has stopped."
    CLUB_CLOSED = "Its club has closed."
    MODERATOR = "Cancelled by a moderator: "
    """The moderator's own words follow."""


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def not_over(self) -> Self:
        return self.filter(_NOT_OVER)

    def scheduled(self) -> Self:
        return self.filter(_NOT_OVER, round=0)

    def running(self) -> Self:
        return self.filter(_NOT_OVER, round__gt=0)

    def finished(self) -> Self:
        return self.filter(finished_at__isnull=False)

    def stop_waiting(self) -> None:
        """For locked ones, when an entrant is gone whom a round may be waiting for."""
        self.filter(format=Format.ROUNDS, round_ends_at__isnull=False).update(due_at=timezone.now())


class Tournament(Terms):
    """Only `services.running` moves it on, when its `due_at` comes."""

    series = models.ForeignKey(Series, models.PROTECT, null=True, related_name="tournaments")

    starts_at = models.DateTimeField()
    round = models.PositiveSmallIntegerField(
        default=0, help_text="0 before the start. An open tournament has only round 1."
    )
    round_starts_at = models.DateTimeField(null=True, help_text="In a break, the next round's.")
    round_ends_at = models.DateTimeField(null=True, help_text="Empty in a break.")
    due_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)
    cancelled_at = models.DateTimeField(null=True)
    cancel_reason = models.CharField(max_length=500, blank=True)

    objects: ClassVar[TournamentQuerySet] = TournamentQuerySet.as_manager()  # type: ignore[assignment]

    class Meta(Terms.Meta):
        indexes = [
            models.Index(fields=["starts_at"], condition=_NOT_OVER, name="tournament_not_over"),
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def phase(self) -> Phase:
        if self.cancelled_at:
            return Phase.CANCELLED
        if self.finished_at:
            return Phase.FINISHED
        return Phase.RUNNING if self.round else Phase.SCHEDULED

    @property
    def cancel_code(self) -> str | None:
        known = (each for each in CancelReason if self.cancel_reason.startswith(each))
        return next((each.name.lower() for each in known), None)

    @property
    def cancel_note(self) -> str | None:
        """A moderator's own words."""
        note = self.cancel_reason.removeprefix(CancelReason.MODERATOR)
        return None if note == self.cancel_reason else note

    @property
    def is_over(self) -> bool:
        return bool(self.finished_at or self.cancelled_at)

    @property
    def is_late(self) -> bool:
        """Whether it, or its next round, should have started by now."""
        starts_at = self.round_starts_at or self.starts_at
        return not self.is_over and not self.round_ends_at and starts_at <= timezone.now()

    @property
    def ends_at(self) -> datetime:
        """The end of an open window. Rounds usually end sooner, and after an outage later."""
        return self.starts_at + timedelta(seconds=self.duration_s)

    @property
    def wait_ends_at(self) -> datetime | None:
        """When a round that is waiting only for first moves will end without them."""
        is_sooner = self.due_at and self.round_ends_at and self.due_at < self.round_ends_at
        return self.due_at if self.is_rounds and is_sooner else None

    @property
    def secret_until(self) -> datetime:
        """For its games, until the real end replaces it."""
        return max(self.ends_at, self.round_ends_at or self.ends_at) + DAY

    @property
    def topic(self) -> str:
        """Names its broadcasts, and the presence of those on its page."""
        return f"tournament.{self.code}"

    @property
    def games(self) -> GameQuerySet:
        return Game.objects.filter(kind=Kind.TOURNAMENT, event=self.code)

    @property
    def running_games(self) -> GameQuerySet:
        """Found through the entries, of which there are up to 48 times fewer than games."""
        return Game.objects.filter(tournament_entry__tournament=self, ended_at=None)


class Deal(models.Model):
    """One of a tournament's deals. Its number leaves the server only after the end."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="deals", db_index=False)
    order = models.PositiveSmallIntegerField(help_text="From 1.")
    number = models.BigIntegerField(db_index=True)
    awaits_par = models.BooleanField(default=False)

    class Meta:
        ordering = ["order"]
        constraints = [models.UniqueConstraint(fields=["tournament", "order"], name="deal_order")]
        indexes = [
            models.Index(fields=["id"], condition=Q(awaits_par=True), name="deal_awaits_par")
        ]

    def __str__(self) -> str:
        return f"Deal {self.order} of {self.tournament}"
