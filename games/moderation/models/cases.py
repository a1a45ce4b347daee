"""The queue: a case gathers the reports and flags about one player, or one thing of theirs."""

from typing import ClassVar, Self, TypeAlias

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Club
from games.races.models import ChatMessage
from games.records.models import Game
from games.tournaments.models import Series, Tournament

MAX_REPORT_LENGTH = 1000
_OPEN = Q(closed_at=None)

Named: TypeAlias = Club | Tournament | Series
"""What a player gives a name and a description."""
NAMED_FIELDS = ("club", "tournament", "series")


class AboutNamed(models.Model):
    """At most one of these is set."""

    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="+")
    series = models.ForeignKey(Series, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def named(self) -> Named | None:
        return self.club or self.tournament or self.series


class CaseQuerySet(models.QuerySet["Case"]):
    def waiting(self) -> Self:
        return self.filter(_OPEN)

    def with_details(self) -> Self:
        """What a line in a list of cases shows."""
        related = self.select_related("player", "game__player", "message__author", *NAMED_FIELDS)
        return related.prefetch_related("flags", "reports")

    def visible_to(self, moderator: User) -> Self:
        """Cases about staff are for superusers: they name who complained."""
        if moderator.is_superuser:
            return self
        return self.filter(player__is_staff=False, player__is_superuser=False)


class Case(AboutNamed):
    player = models.ForeignKey(User, models.PROTECT, related_name="cases")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="cases")
    message = models.ForeignKey(ChatMessage, models.PROTECT, null=True, related_name="cases")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects: ClassVar[CaseQuerySet] = CaseQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        verbose_name_plural = "queue"
        permissions = [("decide", "Can decide cases and sanction players")]
        constraints = [
            models.CheckConstraint(condition=Q(game=None) | Q(message=None), name="case_one_topic"),
            models.UniqueConstraint(fields=["game"], condition=_OPEN, name="one_open_game_case"),
            models.UniqueConstraint(fields=["message"], condition=_OPEN, name="one_open_chat_case"),
            *(
                models.UniqueConstraint(
                    fields=[field], condition=_OPEN, name=f"one_open_{field}_case"
                )
                for field in NAMED_FIELDS
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=_OPEN & Q(**dict.fromkeys(("game", "message", *NAMED_FIELDS))),
                name="one_open_player_case",
            ),
        ]
        indexes = [models.Index(fields=["closed_at", "opened_at"], name="case_order")]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("admin:moderation_case_change", args=[self.pk])

    @property
    def topic(self) -> str:
        fields = ("game", "message", *NAMED_FIELDS)
        return next((field for field in fields if getattr(self, f"{field}_id")), "player")


class Category(models.TextChoices):
    CHEATING = "cheating"
    ABUSE = "abuse", "Abuse or harassment"
    SPAM = "spam"
    NAME = "name", "Offensive or misleading name"
    OTHER = "other", "Something else"


class Report(models.Model):
    case = models.ForeignKey(Case, models.PROTECT, related_name="reports")
    reporter = models.ForeignKey(User, models.PROTECT, related_name="reports_made")
    category = models.CharField(max_length=8, choices=Category)
    text = models.CharField(max_length=MAX_REPORT_LENGTH, blank=True)
    reported_name = models.CharField(max_length=150, help_text="What it was called then.")
    reported_description = models.TextField(blank=True, default="")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, help_text="When last added to.")
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["case", "reporter", "category"], condition=_OPEN, name="one_open_report"
            ),
        ]

    def __str__(self) -> str:
        return self.get_category_display()


class Rule(models.TextChoices):
    PACE = "pace", "Inhuman pace"
    RHYTHM = "rhythm", "Machine-regular timing"
    COPY = "copy", "Copied line"


class Flag(models.Model):
    """A doubt that a fair-play rule raised about its case's game."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="flags")
    rule = models.CharField(max_length=6, choices=Rule)
    evidence = models.TextField()
    ms_a_move = models.PositiveIntegerField(null=True, help_text="The pace, or the beat.")
    original = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["case", "rule"], name="one_flag_a_rule")]

    def __str__(self) -> str:
        return self.get_rule_display()
