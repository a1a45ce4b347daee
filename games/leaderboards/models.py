"""The rows that boards read. They are derived: `services.recount` rebuilds a player's.

Each board's index holds every column that it filters on, so that a rank never visits the table.
"""

from datetime import date
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from common.days import monday_of, today
from games.records.models import Game

PLAYED, WON = "played", "won"
"""A player's totals are scores too, on no board. `PLAYED` names the last game that was counted."""


class Period(models.TextChoices):
    TODAY = "today", gettext_lazy("Today")
    WEEK = "week", gettext_lazy("This week")
    ALL = "all", gettext_lazy("All time")

    def first_day(self, day: date) -> date | None:
        """Of the period that holds `day`."""
        if self is Period.ALL:
            return None
        return day if self is Period.TODAY else monday_of(day)


class WinQuerySet(models.QuerySet["Win"]):
    def public(self, deal: int) -> Self:
        """Those on that deal that are no longer private.

        A race that ends early moves its games' `private_until`, so the games are asked.
        """
        private = Game.objects.filter(private_until__gt=timezone.now(), deal=deal)
        return self.filter(deal=deal).exclude(game__in=private)


class Win(models.Model):
    """One of `Game.objects.clean_wins()`. The listed ones are `Game.objects.ranked()`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    listed = models.BooleanField(help_text="Its player is ranked.")
    achieved_at = models.DateTimeField()

    deal = models.BigIntegerField(null=True)
    daily = models.DateField(null=True, help_text="The day on whose board it stands.")
    time_ms = models.PositiveBigIntegerField()
    moves = models.PositiveIntegerField()
    first_attempt = models.BooleanField()
    no_undo = models.BooleanField()

    objects: ClassVar[WinQuerySet] = WinQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        indexes = [
            models.Index(fields=["player", "deal", "daily", "time_ms", "moves"], name="win_player"),
            *(
                models.Index(
                    fields=[
                        *(contest, measure, "achieved_at", "player"),
                        *("first_attempt", "no_undo", "game"),
                    ],
                    condition=Q(listed=True, **{f"{contest}__isnull": False}),
                    name=f"win_{contest}_{measure}",
                )
                for contest in ("deal", "daily")
                for measure in ("time_ms", "moves")
            ),
        ]

    def __str__(self) -> str:
        return f"Win {self.game_id}"


class Measure(models.TextChoices):
    RATING = "rating", gettext_lazy("Race rating")
    STREAK = "streak", gettext_lazy("Current streak")
    BEST_STREAK = "best-streak", gettext_lazy("Best streak")
    WINS = "wins", gettext_lazy("Most wins")
    CLASSIC = "classic", gettext_lazy("Classic deals")

    @property
    def unit(self) -> str:
        return {Measure.RATING: _("Rating"), Measure.CLASSIC: _("Deals")}.get(self, _("Wins"))

    @property
    def periods(self) -> list[Period]:
        """A count can start afresh each day; a rating or a streak cannot."""
        return list(Period) if self in (Measure.WINS, Measure.CLASSIC) else [Period.ALL]

    def board(self, period: Period = Period.ALL, day: date | None = None) -> str:
        """The `Score.board` for the period that holds that day, or today."""
        first_day = period.first_day(day or today())
        return f"{self}:{period}:{first_day}" if first_day else str(self)


class Score(models.Model):
    """A player's figure on one board where more is better."""

    board = models.CharField(max_length=32)
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    listed = models.BooleanField(help_text="Its player is ranked.")
    achieved_at = models.DateTimeField()

    value = models.IntegerField()
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="+", help_text="The win that reached it."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_score_a_board"),
        ]
        indexes = [
            models.Index(
                fields=["board", "-value", "achieved_at", "player", "id"],
                condition=Q(listed=True),
                name="score_order",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value} on {self.board}"


class Marks(models.Model):
    """What a player says of the classic deals. It is not derived, and no board reads it."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    elsewhere = models.JSONField(default=list, help_text="Won there: [first, last], in order.")
    skipped = models.JSONField(default=list, help_text="Deals left for later.")

    class Meta:
        verbose_name_plural = "marks"

    def __str__(self) -> str:
        return f"Marks of player {self.pk}"


class UnjudgedDeal(models.Model):
    """A deal past the first million that someone gave up, until the solver has looked at it."""

    deal = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"Deal {self.deal}"
