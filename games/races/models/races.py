from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common.tokens import random_token
from games.analysis.models import Difficulty
from games.records.models import MILLISECOND, Game, GameQuerySet, Kind

if TYPE_CHECKING:
    from games.races.models.entrants import Entrant

_UNSETTLED = Q(finished_at=None, cancelled_at=None)


def topic_of(code: str) -> str:
    """Names a race's broadcasts, and the presence of those in its room."""
    return f"race.{code}"


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Visibility(models.TextChoices):
    LINK = "link", "Anyone with the link"
    FRIENDS = "friends", "The host's friends"
    PUBLIC = "public", "Listed in the lobby"


class RaceQuerySet(models.QuerySet["Race"]):
    def unsettled(self) -> Self:
        return self.filter(_UNSETTLED)

    def lobbies(self) -> Self:
        return self.filter(_UNSETTLED, starts_at=None)

    def under_way(self) -> Self:
        """Counting down, running, or overdue and waiting to be settled."""
        return self.filter(_UNSETTLED, starts_at__isnull=False)


class Race(models.Model):
    """One deal in one room. Its phase is a function of its times and of now."""

    code = models.CharField(max_length=12, unique=True, default=random_token, editable=False)
    host = models.ForeignKey(User, models.PROTECT, null=True, related_name="hosted_races")
    removed = models.ManyToManyField(User, related_name="removed_from", blank=True)
    leavers = models.ManyToManyField(
        User, related_name="races_left", blank=True, help_text="Quick match sends them elsewhere."
    )

    deal = models.BigIntegerField(
        null=True, help_text="One that the site picks is set at the start."
    )
    picked = models.BooleanField()
    difficulty = models.CharField(
        max_length=6, choices=Difficulty, blank=True, help_text="Of the deal that the site picks."
    )
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.LINK)
    countdown_s = models.PositiveSmallIntegerField(default=5)
    time_limit_s = models.PositiveSmallIntegerField(default=15 * 60)
    allow_undo = models.BooleanField(default=True)
    broadcast_delay_s = models.PositiveSmallIntegerField(
        null=True, help_text="If set, spectators see every board, and this much later."
    )
    terms_version = models.PositiveIntegerField(
        default=0, help_text="Counts the changes that racers have had to agree to."
    )
    rated = models.BooleanField(default=False, help_text="Decided at the start.")

    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    room = models.CharField(max_length=12, help_text="The first code in this chain of rematches.")
    match = models.CharField(max_length=12, db_index=True, help_text="Its first race's code.")
    best_of = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=1)

    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    active_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="See `services.deadlines`.")
    wait_ends_at = models.DateTimeField(null=True, help_text="See `services.waiting`.")
    finished_at = models.DateTimeField(null=True)
    rated_at = models.DateTimeField(null=True, db_index=True, help_text="Orders rating changes.")
    cancelled_at = models.DateTimeField(null=True)
    cancel_reason = models.CharField(max_length=500, blank=True)

    objects: ClassVar[RaceQuerySet] = RaceQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(finished_at=None) | Q(cancelled_at=None), name="race_ends_one_way"
            ),
        ]
        indexes = [
            models.Index(fields=["ends_at"], condition=_UNSETTLED, name="race_unsettled"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="race_due"),
            models.Index(fields=["room"], condition=Q(previous__isnull=False), name="race_rematch"),
        ]

    def __str__(self) -> str:
        return f"Race {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.code])

    def phase_at(self, now: datetime) -> Phase:
        if self.cancelled_at:
            return Phase.CANCELLED
        if self.finished_at:
            return Phase.FINISHED
        if self.starts_at is None:
            return Phase.LOBBY
        return Phase.COUNTDOWN if now < self.starts_at else Phase.RUNNING

    @property
    def phase(self) -> Phase:
        return self.phase_at(timezone.now())

    def clock_ms(self, now: datetime) -> int:
        """Where the pacers are. Once the players are done, they run on to the limit at once."""
        if self.starts_at is None:
            return 0
        limit_ms = self.time_limit_s * 1000
        elapsed_ms = ((self.cancelled_at or now) - self.starts_at) // MILLISECOND
        return limit_ms if self.finished_at else min(max(0, elapsed_ms), limit_ms)

    @property
    def is_over(self) -> bool:
        return bool(self.finished_at or self.cancelled_at)

    @property
    def is_overdue(self) -> bool:
        return not self.is_over and self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def limits_waiting(self) -> bool:
        """Among strangers, and once a match has begun. Friends otherwise take their time."""
        in_a_match = self.round > 1 or (self.best_of > 1 and self.starts_at is not None)
        return self.host_id is not None and (self.visibility == Visibility.PUBLIC or in_a_match)

    @property
    def ended_idle(self) -> bool:
        """Before its limit, because nobody who was still playing answered."""
        return self.finished_at is not None and self.wait_ends_at is not None

    @property
    def public_deal(self) -> int | None:
        """The only form of the number that may leave the server."""
        return None if self.picked and not self.is_over else self.deal

    @property
    def topic(self) -> str:
        return topic_of(self.code)

    @property
    def games(self) -> GameQuerySet:
        return Game.objects.filter(kind=Kind.RACE, event=self.code)

    def would_be_rated(self, entrants: "Sequence[Entrant]") -> bool:
        players = [entrant.player for entrant in entrants if entrant.player]
        has_pacer = len(players) < len(entrants)
        is_adjusted = bool(self.difficulty) or any(entrant.head_start_s for entrant in entrants)
        is_even = self.picked and not has_pacer and not is_adjusted
        return is_even and sum(not player.is_guest for player in players) >= 2
