from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.records.models import Game


class Difficulty(models.TextChoices):
    EASY = "easy", pgettext_lazy("difficulty", "Easy")
    MEDIUM = "medium", pgettext_lazy("difficulty", "Medium")
    HARD = "hard", pgettext_lazy("difficulty", "Hard")
    EXPERT = "expert", pgettext_lazy("difficulty", "Expert")

    @property
    def cells(self) -> int:
        """The fewest free cells that win such a deal. An easy one may need none at all."""
        return list(Difficulty).index(self) + 1


class DealFacts(models.Model):
    """What the solver made of a numbered deal, with four cells and auto-play on."""

    deal = models.BigIntegerField(primary_key=True)
    verdict = models.CharField(max_length=8)
    par = models.PositiveSmallIntegerField(null=True, help_text="The move count of `line`.")
    line = models.TextField(blank=True, help_text="Showing it is help; the other fields are free.")
    fewest_cells = models.PositiveSmallIntegerField(null=True, help_text="Empty unless proved.")

    class Meta:
        verbose_name_plural = "deal facts"

    def __str__(self) -> str:
        return f"Deal {self.deal}"

    @property
    def difficulty(self) -> Difficulty | None:
        if self.fewest_cells is None:
            return None
        return next(level for level in Difficulty if level.cells >= self.fewest_cells)


class Assistance(models.Model):
    """A player has had help on a numbered deal, or on a layout whose number is not known."""

    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    deal = models.BigIntegerField(null=True)
    layout = models.CharField(max_length=160, blank=True)
    given_at = models.DateTimeField(default=timezone.now, help_text="The first time.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(deal__isnull=False, layout="") | (Q(deal=None) & ~Q(layout="")),
                name="assistance_on_deal_or_layout",
            ),
            models.UniqueConstraint(fields=["player", "deal"], name="one_assistance_per_deal"),
            models.UniqueConstraint(
                fields=["player", "layout"],
                condition=Q(deal=None),
                name="one_assistance_per_layout",
            ),
        ]

    def __str__(self) -> str:
        return f"Help on {self.deal or self.layout}"


class AssistanceKey(models.Model):
    """One of `Cards.stored_keys`, by which a game on disguised cards finds the help."""

    assistance = models.ForeignKey(Assistance, models.CASCADE, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "key", "assistance"], name="assistance_key")]

    def __str__(self) -> str:
        return f"Key {self.key}"


class HintLine(models.Model):
    """The winning line that a running game's hints follow."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    next_moves = models.JSONField(help_text="By encoded position.")

    def __str__(self) -> str:
        return f"Hints for {self.pk}"


class Review(models.Model):
    """The solver's view of each position of a finished game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    findings = models.JSONField()

    def __str__(self) -> str:
        return f"Review of {self.pk}"
