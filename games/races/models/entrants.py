from collections.abc import Iterable
from datetime import timedelta
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.races.models.races import Race
from games.records.models import Game, Standing, Status

IDLE_AFTER = timedelta(seconds=30)
"""Without an act for this long, a player may have walked away."""
MAX_HEAD_START_S = 600


class BotStrength(models.TextChoices):
    CASUAL = "casual", "Casual bot"
    STRONG = "strong", "Strong bot"
    EXPERT = "expert", "Expert bot"


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def with_results(self) -> Self:
        """With players, ratings and games, but not the parts of a game that grow with it."""
        long = ("game__log", "game__log_tail", "game__done", "game__undone", "player__preferences")
        return self.select_related("player__rating", "game").defer(*long)

    def note_act(self, player: User, **changes: bool) -> bool:
        """Whether the player has one of these seats."""
        return bool(self.filter(player=player).update(acted_at=timezone.now(), **changes))

    def save_all(self, entrants: Iterable["Entrant"], fields: list[str]) -> None:
        """An upsert, because `bulk_update` takes several times as long to build its query."""
        self.bulk_create(
            entrants, 500, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )


class Entrant(models.Model):
    """A seat in a race: a player's, or that of a pacer, which is a ghost or a bot."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="entries")
    ghost = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    bot = models.CharField(max_length=6, choices=BotStrength, blank=True)
    bot_log = models.TextField(blank=True, help_text="What the bot will play, and when.")
    pace = models.JSONField(default=list, help_text="A pacer's `home_over_time`, to the limit.")

    head_start_s = models.PositiveSmallIntegerField(default=0, help_text="See `wait_among`.")
    ready = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When last in the room.")
    acted_at = models.DateTimeField(default=timezone.now, help_text="Of any act but a move.")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="entrant")
    forfeited = models.BooleanField(default=False)
    forfeit_order = models.PositiveIntegerField(
        null=True, help_text="Higher for a later forfeit. Empty for those of release 0.1."
    )
    left = models.BooleanField(default=False, help_text="Not to be brought along to a rematch.")
    place = models.PositiveSmallIntegerField(null=True)

    rated = models.BooleanField(default=False, help_text="Signed up when a rated race started.")
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)
    mu_after = models.FloatField(null=True)
    sigma_after = models.FloatField(null=True)

    objects: ClassVar[EntrantQuerySet] = EntrantQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, ghost=None, bot="")
                | Q(player=None, ghost__isnull=False, bot="")
                | (Q(player=None, ghost=None) & ~Q(bot="")),
                name="player_ghost_or_bot",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> str:
        return "player" if self.player_id else "ghost" if self.ghost_id else "bot"

    @property
    def username(self) -> str:
        """Unique in the race. No player's name can hold the colon in a pacer's."""
        if self.player:
            return self.player.username
        return f"ghost:{self.ghost.player.username}" if self.ghost else f"bot:{self.bot}"

    @property
    def name(self) -> str:
        """In English, since a whole room shares it. Pages translate those that are the site's."""
        if self.player:
            return self.player.english_name
        return (
            f"Ghost of {self.ghost.player.english_name}" if self.ghost else self.get_bot_display()
        )

    def wait_among(self, entrants: Iterable["Entrant"]) -> int:
        """Seconds from the start to this seat's cards. The longest head start gets them at once."""
        return max(entrant.head_start_s for entrant in entrants) - self.head_start_s

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.status == Status.PLAYING

    @property
    def is_idle(self) -> bool:
        return self.acted_at <= timezone.now() - IDLE_AFTER

    @property
    def home_over_time(self) -> list[list[int]]:
        points: list[list[int]] = self.game.home_over_time if self.game else self.pace
        return points

    @property
    def is_disqualified(self) -> bool:
        """Derived, so that restoring the result or lifting the ban undoes it."""
        voided = self.game is not None and self.game.standing == Standing.VOIDED
        return voided or (self.player is not None and self.player.is_banned)
