from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from common.tokens import random_token
from games.engine import MAX_CELLS, Play, Position, Steps, parse_command
from games.records import log as game_log

MILLISECOND = timedelta(milliseconds=1)


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    ABANDONED = "abandoned"


class Kind(models.TextChoices):
    """What a game belongs to. Each has a `Competition`."""

    SOLO = "solo"
    DAILY = "daily"
    RACE = "race"
    TOURNAMENT = "tournament"


_SOLO_KINDS = [Kind.SOLO, Kind.DAILY]
_RUNNING_SOLO = Q(status=Status.PLAYING, kind__in=_SOLO_KINDS)


class Standing(models.TextChoices):
    """What moderation has made of a result."""

    PENDING = "pending", "Not examined yet"
    COUNTED = "counted"
    HELD = "held", "Held for review"
    VOIDED = "voided"


class GameQuerySet(models.QuerySet["Game"]):
    def running_solo(self) -> Self:
        """The current one first, then any that are set aside."""
        return self.filter(_RUNNING_SOLO).order_by("set_aside", "-started_at")

    def public(self) -> Self:
        """Games whose deal and replay anyone may see."""
        revealed = Q(private_until=None) | Q(private_until__lte=timezone.now())
        return self.exclude(status=Status.PLAYING).filter(revealed)

    def clean_wins(self) -> Self:
        """Wins that would count on a board if their player did."""
        return self.filter(
            status=Status.WON,
            rankable=True,
            assisted=False,
            standing=Standing.COUNTED,
            free_cells=MAX_CELLS,
        )

    def ranked(self) -> Self:
        """The one rule for what counts on a board. See also `User.is_ranked`."""
        return self.clean_wins().filter(
            player__is_active=True, player__is_guest=False, player__is_barred=False
        )


class Game(models.Model):
    """One player's attempt at one deal. Only `games.records.services` changes its play."""

    id = models.CharField(primary_key=True, max_length=12, default=random_token, editable=False)
    player = models.ForeignKey(User, models.PROTECT, related_name="games", db_index=False)

    deal = models.BigIntegerField(null=True, help_text="Empty for a layout that was pasted in.")
    start = models.TextField()
    free_cells = models.PositiveSmallIntegerField(default=MAX_CELLS)
    autoplay = models.BooleanField(default=True)
    allow_undo = models.BooleanField(default=True)
    picked = models.BooleanField(default=False, help_text="The site chose the deal.")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.SOLO)
    event = models.CharField(max_length=40, blank=True, help_text="Its code, or a daily's day.")

    started_at = models.DateTimeField(help_text="Its clock starts here.")
    wait_s = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="A rival's head start: the cards come this much later."
    )
    closes_at = models.DateTimeField(null=True, help_text="Empty without a time limit.")
    private_until = models.DateTimeField(null=True, help_text="Until then only its player sees it.")
    secret_deal = models.BooleanField(
        default=False, help_text="While it is private, its player does not see the number either."
    )

    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    set_aside = models.BooleanField(
        default=False, help_text="Brought along by signing in, and waiting beside the current game."
    )
    version = models.PositiveIntegerField(default=0, help_text="Commands accepted.")
    position = models.TextField()
    done = models.TextField(blank=True)
    undone = models.TextField(blank=True)
    log = models.TextField(blank=True)
    log_tail = models.TextField(
        blank=True, help_text="A running game's newest commands, which `log` does not have yet."
    )
    moves = models.PositiveIntegerField(default=0)
    home = models.PositiveSmallIntegerField(default=0, help_text="Cards on the foundations.")
    home_over_time = models.JSONField(default=list, help_text="See `log.with_home`.")
    undos = models.PositiveIntegerField(default=0, help_text="Undos and restarts.")

    ended_at = models.DateTimeField(null=True)
    time_ms = models.PositiveBigIntegerField(null=True, help_text="Ranked time, once won.")
    due_at = models.DateTimeField(null=True, help_text="Set from its end until `ending.finish`.")
    line_digest = models.CharField(
        max_length=32, blank=True, help_text="The same for two wins that played the same line."
    )
    first_attempt = models.BooleanField(default=True)
    rankable = models.BooleanField(default=True, help_text="No for an imported or copied game.")
    offline = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Timed by its player's device, so never rankable.",
    )
    assisted = models.BooleanField(default=False)
    standing = models.CharField(max_length=7, choices=Standing, default=Standing.COUNTED)

    objects: ClassVar[GameQuerySet] = GameQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"],
                condition=_RUNNING_SOLO & Q(set_aside=False),
                name="one_running_solo_game",
            ),
            models.CheckConstraint(
                condition=Q(status=Status.PLAYING, ended_at=None, time_ms=None)
                | Q(status=Status.WON, ended_at__isnull=False, time_ms__isnull=False)
                | Q(status=Status.ABANDONED, ended_at__isnull=False, time_ms=None),
                name="result_matches_status",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["deal", "player", "started_at"], name="game_attempts"),
            models.Index(fields=["event"], name="game_event"),
            models.Index(fields=["started_at"], name="game_started"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(
                fields=["line_digest", "ended_at"], condition=Q(status=Status.WON), name="game_line"
            ),
            models.Index(
                fields=["deal", "private_until"],
                condition=Q(private_until__isnull=False),
                name="game_private",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def is_worth_keeping(self) -> bool:
        """It has a move in it, or it is an attempt that cannot be had again."""
        return self.version > 0 or self.kind == Kind.DAILY

    @property
    def is_imported(self) -> bool:
        return self.kind == Kind.SOLO and not self.rankable and not self.offline

    @property
    def is_solo(self) -> bool:
        """Played at the solo table, one at a time. The daily deal is too."""
        return self.kind in _SOLO_KINDS

    @property
    def dealt_at(self) -> datetime:
        return self.started_at + timedelta(seconds=self.wait_s)

    @property
    def has_started(self) -> bool:
        """Its cards are dealt, or its event ended while it waited for them."""
        return (self.dealt_at if self.is_private else self.started_at) <= timezone.now()

    @property
    def is_private(self) -> bool:
        return self.private_until is not None and self.private_until > timezone.now()

    @property
    def public_deal(self) -> int | None:
        """The only form of the number that may leave the server."""
        return None if self.secret_deal and self.is_private else self.deal

    def ms_at(self, moment: datetime) -> int:
        """The game's clock at that moment."""
        return max(0, (moment - self.started_at) // MILLISECOND)

    def as_play(self) -> Play:
        return Play(
            start=Position.decode(self.start),
            position=Position.decode(self.position),
            autoplay=self.autoplay,
            moves=self.moves,
            done=Steps(self.done),
            undone=Steps(self.undone),
        )

    def entries(self) -> list[game_log.Entry]:
        return game_log.decode(self.log + self.log_tail)

    def replay(self) -> Iterator[tuple[game_log.Entry, Play]]:
        """Each logged command, with the state that it led to."""
        play = Play.begin(Position.decode(self.start), autoplay=self.autoplay)
        for entry in self.entries():
            play = play.apply(parse_command(entry.command))
            yield entry, play
