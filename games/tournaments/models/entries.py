from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Membership
from games.records.models import Game, Standing, Status
from games.tournaments.models.tournaments import Tournament


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    WAITING = "waiting"
    """Won, but not examined yet, or held for a moderator."""
    UNFINISHED = "unfinished"
    UNPLAYED = "unplayed"
    VOIDED = "voided"


class Result(NamedTuple):
    """What standings need of one game, so that they never read the games themselves."""

    game: str
    outcome: str
    time_ms: int
    """Until it ended, won or not."""
    moves: int
    home: int
    place: int | None = None
    points: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        time_ms = game.ms_at(game.ended_at) if game.ended_at else 0
        return cls(game.pk, _outcome(game), time_ms, game.moves, game.home)


def _outcome(game: Game) -> Outcome:
    if game.status == Status.PLAYING:
        return Outcome.PLAYING
    if game.standing == Standing.VOIDED or game.assisted or not game.rankable:
        return Outcome.VOIDED
    if game.status == Status.WON:
        return Outcome.WON if game.standing == Standing.COUNTED else Outcome.WAITING
    return Outcome.UNFINISHED if game.version else Outcome.UNPLAYED


class EntryQuerySet(models.QuerySet["Entry"]):
    def entered(self) -> Self:
        return self.filter(removed=False)

    def taking_part(self) -> Self:
        """Those who have left neither the tournament nor its club."""
        own = Membership.objects.filter(
            club=OuterRef("tournament__club"), player=OuterRef("player")
        )
        return self.entered().filter(Q(tournament__club=None) | Exists(own), left=False)

    def listed(self) -> Self:
        """Those in the standings. A deleted account stays, so that nobody's place changes."""
        not_banned = Q(player__is_active=True) | Q(player__deleted_at__isnull=False)
        return self.filter(not_banned, removed=False, player__is_barred=False)

    def save_all(self, entries: Iterable["Entry"], fields: list[str]) -> None:
        """An upsert, because `bulk_update` takes several times as long to build its query."""
        self.bulk_create(entries, update_conflicts=True, unique_fields=["id"], update_fields=fields)


class Entry(models.Model):
    """A player in a tournament. Write it only with the tournament locked."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(User, models.PROTECT, related_name="tournament_entries")
    joined_at = models.DateTimeField(default=timezone.now)
    left = models.BooleanField(
        default=False, help_text="Keeps their results, and is dealt no more."
    )
    removed = models.BooleanField(default=False, help_text="Has no results, and cannot come back.")

    game = models.OneToOneField(
        Game, models.PROTECT, null=True, related_name="tournament_entry", help_text="The latest."
    )
    stored_results = models.JSONField(default=list, help_text="See `results`.")
    played = models.PositiveSmallIntegerField(default=0, help_text="Deals dealt.")
    won = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveIntegerField(default=0, help_text="Of the deals won.")
    points = models.PositiveIntegerField(default=0)
    out_after = models.PositiveSmallIntegerField(null=True, help_text="In a knockout, a round.")
    last_place = models.PositiveSmallIntegerField(null=True, help_text="In that round.")

    rank = models.PositiveSmallIntegerField(null=True, help_text="Set at the end.")
    season_points = models.PositiveSmallIntegerField(default=0)

    objects: ClassVar[EntryQuerySet] = EntryQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"

    @property
    def results(self) -> dict[int, Result]:
        """By the deal's order, from 1. A latecomer to rounds has none for the first."""
        return {order: Result(*row) for order, row in enumerate(self.stored_results, 1) if row}

    def note(self, order: int, result: Result) -> None:
        """Keep a result, and add up again. Save `TOTALS` afterwards."""
        self.stored_results += [None] * (order - len(self.stored_results))
        self.stored_results[order - 1] = list(result)
        results = self.results.values()
        wins = [each.time_ms for each in results if each.outcome == Outcome.WON]
        self.played, self.won, self.time_ms = len(results), len(wins), sum(wins)
        self.points = sum(each.points for each in results)


TOTALS = ["stored_results", "played", "won", "time_ms", "points"]
