"""The daily deals, and the rows that boards read.

`Win`, `Score` and `Career` are derived: `services.repair` rebuilds a player's rows from their games
and rating. Each board's index holds every column that it filters on, so that counting a rank never
visits the table.
"""

from datetime import date, datetime
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.leaderboards.periods import DAY, Period, midnight, today
from games.records.models import Game

DAILY_EVENT = "daily:"


def daily_event(day: date) -> str:
    return f"{DAILY_EVENT}{day}"


def day_of_event(event: str) -> date | None:
    """None unless the label is a daily deal's."""
    is_daily = event.startswith(DAILY_EVENT)
    return date.fromisoformat(event.removeprefix(DAILY_EVENT)) if is_daily else None


class Daily(models.Model):
    """One day's deal, drawn in the hour before it starts, or else for its first player."""

    day = models.DateField(primary_key=True)
    deal = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"The daily deal of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.day])

    @property
    def ends_at(self) -> datetime:
        return midnight(self.day + DAY)

    @property
    def public_deal(self) -> int | None:
        """The only form of the number that may leave the server."""
        return self.deal if self.day < today() else None

    def game_terms(self) -> dict[str, Any]:
        """What `new_game` needs for an attempt at it."""
        return {
            "deal": self.deal,
            "event": daily_event(self.day),
            "picked": True,
            "private_until": self.ends_at,
            "secret_deal": True,
        }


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
    RATING = "rating", "Race rating"
    STREAK = "streak", "Current streak"
    BEST_STREAK = "best-streak", "Best streak"
    WINS = "wins", "Most wins"
    CLASSIC = "classic", "Classic deals"

    @property
    def unit(self) -> str:
        return {Measure.RATING: "Rating", Measure.CLASSIC: "Deals"}.get(self, "Wins")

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


class Career(models.Model):
    """A player's totals, and how far through their games the counting has got."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    games_seen = models.PositiveIntegerField(default=0, help_text="Ended games, counted or not.")
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Won {self.won} of {self.played}"


class UnjudgedDeal(models.Model):
    """A deal past the first million that someone gave up, until the solver has looked at it."""

    deal = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"Deal {self.deal}"
