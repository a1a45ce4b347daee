"""What was decided, and what its player was told."""

from typing import Any, ClassVar, NoReturn, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.moderation import sentences
from games.moderation.models.cases import NAMED_FIELDS, AboutNamed, Case
from games.races.models import ChatMessage, Race
from games.records.models import Game

MAX_REASON_LENGTH = 500


class Action(models.TextChoices):
    HOLD = "hold", "Hold for review"
    CLEAR = "clear", "Clear the result"
    VOID = "void", "Void the result"
    RESTORE = "restore", "Restore the result"
    HIDE = "hide", "Hide the message"
    SHOW = "show", "Show the message"
    CANCEL_RACE = "cancel_race", "Cancel the race"
    RESET_WORDS = "reset_words", "Reset the name and description"
    CLOSE_CLUB = "close_club", "Close the club"
    CANCEL_TOURNAMENT = "cancel_tournament", "Cancel the tournament"
    STOP_SERIES = "stop_series", "Stop the series"
    VOID_HELD = "void_held", "Void all held results"
    BAR = "bar", "Bar from rankings"
    UNBAR = "unbar", "Return to rankings"
    MUTE = "mute", "Mute"
    UNMUTE = "unmute", "Unmute"
    RENAME = "rename", "Force a rename"
    SUSPEND = "suspend", "Suspend"
    BAN = "ban", "Ban"
    REINSTATE = "reinstate", "Reinstate"
    DISMISS = "dismiss", "Close with no action"
    CHANGE_RIGHTS = "change_rights", "Change rights"


class AppendOnlyError(TypeError):
    def __init__(self) -> None:
        super().__init__("The moderation log is append-only. Reverse a decision with a new one.")


class DecisionQuerySet(models.QuerySet["Decision"]):
    def with_details(self) -> Self:
        return self.select_related("moderator", "player", "game", "message", "race", *NAMED_FIELDS)

    def update(self, **fields: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class Decision(AboutNamed):
    """An entry in the log. It is never changed: a later entry reverses it."""

    moderator = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Empty for a fair-play rule."
    )
    action = models.CharField(max_length=20, choices=Action)
    detail = models.TextField(blank=True, help_text="Such as a suspension's end, or a new name.")
    reason = models.TextField()
    created_at = models.DateTimeField("when", default=timezone.now)

    player = models.ForeignKey(User, models.PROTECT, related_name="decisions")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    message = models.ForeignKey(ChatMessage, models.PROTECT, null=True, related_name="+")
    race = models.ForeignKey(Race, models.PROTECT, null=True, related_name="+")
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="decisions")

    objects: ClassVar[DecisionQuerySet] = DecisionQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-id"]
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        constraints = [
            models.CheckConstraint(condition=~Q(reason=""), name="decision_has_a_reason"),
            models.CheckConstraint(
                condition=Q(moderator__isnull=False) | Q(action=Action.HOLD),
                name="rules_only_hold",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.player}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    @property
    def summary(self) -> str:
        return self.get_action_display() + (f" ({self.detail})" if self.detail else "")


class Notice(models.Model):
    """A decision as one player reads it. It does not name the moderator."""

    player = models.ForeignKey(User, models.CASCADE, related_name="notices")
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="+")
    code = models.CharField(max_length=40, blank=True, help_text="A key of `SENTENCES`.")
    values = models.JSONField(default=dict, blank=True)
    old_text = models.TextField(blank=True, help_text="In English, from before there were codes.")
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text + " " + _("Reason: %(reason)s") % {"reason": self.reason}

    @property
    def text(self) -> str:
        return sentences.as_text(self.code, self.values) if self.code else self.old_text

    @property
    def html(self) -> str:
        return sentences.as_html(self.code, self.values) if self.code else self.old_text

    @property
    def reason(self) -> str:
        """A moderator's as they typed it, or the fair-play rules' in the reader's language."""
        evidence = self.values.get("evidence", [])
        return " ".join(sentences.evidence_text(*each) for each in evidence) or self.decision.reason
