from datetime import timedelta
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from common.tokens import random_token
from games.learning.searches import proving
from games.records.models import Game

RUSH_LENGTH = timedelta(minutes=3)
RUSH_MISSES = 3


class Kind(models.TextChoices):
    SAVE = proving.SAVE
    FINISH = proving.FINISH
    MISTAKE = proving.MISTAKE


SHARED_KINDS = [Kind.SAVE, Kind.FINISH]
"""A mistake is shown only to the player who made it."""


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def mistakes_of(self, player: User) -> Self:
        return self.filter(game__player=player)


class Puzzle(models.Model):
    id = models.CharField(primary_key=True, max_length=12, editable=False)
    kind = models.CharField(max_length=7, choices=Kind)
    position = models.TextField()
    goal = models.PositiveSmallIntegerField(null=True, help_text="The fewest moves of a `finish`.")
    proof = models.JSONField(help_text="See `proving.Proof`. Secret until the attempt.")
    rating = models.FloatField()
    sigma = models.FloatField(default=150)
    deal = models.BigIntegerField(null=True, help_text="Where it comes from a numbered deal.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    objects: ClassVar[PuzzleQuerySet] = PuzzleQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(kind=Kind.MISTAKE, game__isnull=False)
                | Q(kind__in=SHARED_KINDS, game=None),
                name="only_a_mistake_has_a_game",
            )
        ]
        indexes = [models.Index(fields=["kind", "rating"], name="puzzle_by_rating")]

    def __str__(self) -> str:
        return f"Puzzle {self.id}"


class Attempt(models.Model):
    """A puzzle that a player has been shown, and their first answer to it."""

    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    at = models.DateTimeField(default=timezone.now, help_text="When last shown, or answered.")
    solved = models.BooleanField(null=True, help_text="Empty until it is answered.")
    moves = models.TextField(blank=True)
    rating_change = models.SmallIntegerField(null=True, help_text="Empty if it was not rated.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_per_puzzle")
        ]
        indexes = [models.Index(fields=["at"], condition=Q(solved=None), name="attempt_open")]

    def __str__(self) -> str:
        return f"Attempt at {self.puzzle_id}"


class PuzzleRating(models.Model):
    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField(default=1100)
    sigma = models.FloatField(default=250)

    def __str__(self) -> str:
        return f"Puzzle rating of {self.pk}"


class DailyPuzzle(models.Model):
    day = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="days")

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"


class Rush(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=random_token, editable=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    ends_at = models.DateTimeField(help_text="Brought forward if it ends early.")
    puzzles = models.JSONField(default=list, help_text="The id of each that it has shown.")
    results = models.JSONField(default=list, help_text="Whether each answer was right.")
    score = models.PositiveSmallIntegerField(default=0)
    achieved_at = models.DateTimeField(help_text="Its last right answer, or else its start.")

    class Meta:
        verbose_name_plural = "rushes"
        indexes = [
            models.Index(fields=["player", "-ends_at"], name="rush_history"),
            models.Index(fields=["-score", "achieved_at"], name="rush_board"),
        ]

    def __str__(self) -> str:
        return f"Rush {self.id}"

    @property
    def is_running(self) -> bool:
        return self.ends_at > timezone.now()


class Dig(models.Model):
    """Mining that waits to be done: in a game that may have been lost, or for more of a kind."""

    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind, null=True, unique=True)  # noqa: DJ001
    due_at = models.DateTimeField(db_index=True, default=timezone.now)

    def __str__(self) -> str:
        return f"Dig for {self.kind or self.game_id}"
