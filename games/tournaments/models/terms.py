from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from common.tokens import random_token
from games.analysis.models import Difficulty
from games.clubs.models import Club

MAX_NAME_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 1000
MAX_DEALS = 48

_THE_SITES_WORDS = {
    # Translators: the name of the site's own daily tournament, of three deals.
    gettext_noop("Daily three"),
    gettext_noop("Three deals, whenever you have ten minutes today."),
    # Translators: the name of the site's own weekly tournament.
    gettext_noop("Friday rounds"),
    gettext_noop("Five races, with everyone starting together."),
}
"""The names and descriptions that a new site's own series are stored with."""


class Format(models.TextChoices):
    OPEN = "open"
    ROUNDS = "rounds"


MAX_ENTRANTS: dict[str, int] = {Format.OPEN: 1000, Format.ROUNDS: 256}


class Visibility(models.TextChoices):
    PUBLIC = "public", "Listed for everyone"
    LINK = "link", "Anyone with the link"
    CLUB = "club", "A club's members"


class Terms(models.Model):
    """What an organiser decides. A series hands it on to each of its tournaments."""

    code = models.CharField(max_length=12, unique=True, default=random_token, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    description = models.TextField(blank=True)
    organiser = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Empty for the site's own."
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    visibility = models.CharField(max_length=6, choices=Visibility, default=Visibility.PUBLIC)

    format = models.CharField(max_length=6, choices=Format)
    deal_count = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=6, choices=Difficulty, blank=True)
    allow_undo = models.BooleanField(default=True)
    duration_s = models.PositiveIntegerField(
        help_text="The window, or the longest that rounds run."
    )
    time_limit_s = models.PositiveSmallIntegerField(help_text="For each deal.")
    break_s = models.PositiveSmallIntegerField(default=0, help_text="Between rounds.")
    knockout = models.BooleanField(default=False, help_text="The slowest drop out each round.")
    broadcast_delay_s = models.PositiveSmallIntegerField(
        null=True, help_text="Spectators see a round's boards this late. Empty: they see none."
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(visibility=Visibility.CLUB, club__isnull=False)
                | Q(~Q(visibility=Visibility.CLUB), club=None),
                name="%(class)s_names_its_club",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        """In the reader's language, if it is the site's own and nobody has changed it."""
        return self._shown(self.name)

    @property
    def shown_description(self) -> str:
        return self._shown(self.description)

    @property
    def is_rounds(self) -> bool:
        return self.format == Format.ROUNDS

    @property
    def max_entrants(self) -> int:
        return MAX_ENTRANTS[self.format]

    @property
    def author(self) -> User | None:
        """Who answers for its name and description, as a club's author does."""
        return self.organiser

    def admins(self) -> models.QuerySet[User]:
        """Its club's, who run it with its organiser."""
        return self.club.admins() if self.club else User.objects.none()

    def terms(self) -> dict[str, Any]:
        fields = (f.name for f in Terms._meta.fields if f.name not in ("code", "created_at"))
        return {name: getattr(self, name) for name in fields}

    def is_run_by(self, player: User | None) -> bool:
        """Whether the player may edit or cancel it, and remove its entrants."""
        if player is None:
            return False
        if self.club:
            return self.club.is_run_by(player)
        return self.organiser_id == player.pk if self.organiser_id else runs_the_site(player)

    def _shown(self, words: str) -> str:
        return gettext(words) if not self.organiser_id and words in _THE_SITES_WORDS else words


def runs_the_site(player: User) -> bool:
    return player.has_perm("tournaments.add_series")
