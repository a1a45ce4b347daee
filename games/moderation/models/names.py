import re

from django.core.validators import MinLengthValidator
from django.db import models

from accounts.models import User
from accounts.names import name_key

_SEPARATORS = re.compile(r"[\W_]+")
_CASE_CHANGES = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Match(models.TextChoices):
    WORD = "word", "As a word in a name"
    WHOLE = "whole", "As the whole name"
    ANYWHERE = "anywhere", "Anywhere, even inside a word"


class BlockedName(models.Model):
    text = models.CharField(
        max_length=150,
        validators=[MinLengthValidator(2)],
        help_text="Case, punctuation and look-alike letters make no difference.",
    )
    match = models.CharField(
        "refuse it",
        max_length=8,
        choices=Match,
        default=Match.WORD,
        help_text="“Anywhere” also refuses innocent names that happen to contain it.",
    )
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["text"]
        constraints = [models.UniqueConstraint(fields=["text", "match"], name="blocked_once")]

    def __str__(self) -> str:
        return self.text

    def refuses(self, name: str) -> bool:
        blocked, whole = _bare(self.text), _bare(name)
        if not blocked or blocked not in whole:
            return False
        if self.match == Match.WORD:
            return blocked == whole or blocked in map(_bare, _words(name))
        return self.match == Match.ANYWHERE or blocked == whole


class FormerName(models.Model):
    """It still signs its player in, who may have been away when it was taken from them."""

    key = models.CharField(max_length=600, primary_key=True)
    player = models.ForeignKey(User, models.CASCADE, related_name="former_names")

    def __str__(self) -> str:
        return f"A former name of {self.player}"


def _bare(text: str) -> str:
    return name_key(_SEPARATORS.sub("", text))


def _words(name: str) -> set[str]:
    """A capital or a digit may begin a new word, or may stand in for a letter: try both."""
    parts = set(_SEPARATORS.split(name))
    parts |= {word for part in parts for word in _CASE_CHANGES.split(part)}
    digits = "0123456789"
    parts |= {trim(part, digits) for part in parts for trim in (str.lstrip, str.rstrip)}
    return parts | {word for part in parts for word in re.split(r"\d+", part)}
