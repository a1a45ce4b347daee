"""A player's ended games, newest first. Others see only those that are public."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from common.downloads import in_batches
from games.analysis.facts import known_pars
from games.engine import MAX_CELLS
from games.leaderboards.ranking import PAGE_SIZE
from games.records.models import Game, GameQuerySet, Kind, Standing, Status

MAX_EXPORTED = 200_000

CSV_COLUMNS = (
    *("game", "started_at", "ended_at", "deal", "kind", "result", "time_ms", "moves", "undos"),
    *("cards_home", "free_cells", "first_attempt", "note", "offline"),
)


class Results(models.TextChoices):
    ALL = "all", pgettext_lazy("games", "All")
    WON = "won", pgettext_lazy("a game’s result", "Won")
    LOST = "lost", gettext_lazy("Not won")


_KINDS: dict[str, StrOrPromise] = {
    Kind.DAILY: pgettext_lazy("a game of the daily deal", "Daily"),
    Kind.RACE: pgettext_lazy("noun", "Race"),
    Kind.TOURNAMENT: gettext_lazy("Tournament"),
}
_NOTES = {
    "voided": gettext_lazy("Voided"),
    "awaiting review": gettext_lazy("Awaiting review"),
    "assisted": gettext_lazy("Assisted"),
    "unranked": gettext_lazy("Unranked"),
}


@dataclass(frozen=True)
class Line:
    game: Game
    is_own: bool
    par: int | None = None

    @property
    def kind(self) -> str:
        if self.game.kind != Kind.SOLO:
            return self.game.kind
        return "picked" if self.game.picked else "chosen"

    @property
    def note(self) -> str:
        """Why it is on no board. A hold is no finding, so only its player is told of one."""
        game = self.game
        if game.standing == Standing.VOIDED:
            return "voided"
        if game.standing == Standing.HELD and self.is_own:
            return "awaiting review"
        if game.assisted:
            return "assisted"
        if game.offline:
            return "offline"
        return "" if game.rankable and game.free_cells == MAX_CELLS else "unranked"

    @property
    def kind_label(self) -> StrOrPromise:
        return _KINDS.get(self.kind, "")

    @property
    def note_label(self) -> StrOrPromise:
        """Nothing for "offline", which has a badge of its own."""
        return _NOTES.get(self.note, "")

    @property
    def has_notice(self) -> bool:
        """Whether the viewer's notices give the reason for the note."""
        return self.is_own and self.game.standing in (Standing.HELD, Standing.VOIDED)


@dataclass(frozen=True)
class HistoryPage:
    number: int
    lines: list[Line]
    has_next: bool


class _Echo:
    """A file for `csv.writer`, whose `writerow` then returns the line."""

    def write(self, text: str, /) -> str:
        return text


@dataclass(frozen=True)
class History:
    player: User
    viewer: User | None

    def page(self, page: int = 1, result: str = Results.ALL, size: int = PAGE_SIZE) -> HistoryPage:
        games = self._games()
        if result != Results.ALL:
            games = games.filter(status=Status.WON if result == Results.WON else Status.ABANDONED)
        found = list(games[(page - 1) * size : page * size + 1])
        pars = known_pars(game.public_deal for game in found)
        lines = [Line(game, self._is_own, pars.get(game.public_deal or 0)) for game in found]
        return HistoryPage(page, lines[:size], has_next=len(lines) > size)

    def csv_lines(self) -> Iterator[str]:
        """No cell holds text that a player typed, so none can be a spreadsheet formula."""
        return map(csv.writer(_Echo()).writerow, chain([CSV_COLUMNS], self._csv_rows()))

    def _csv_rows(self) -> Iterator[tuple[object, ...]]:
        for game in islice(in_batches(self._games(), by="-started_at"), MAX_EXPORTED):
            line = Line(game, self._is_own)
            moments = (f"{at:%Y-%m-%dT%H:%M:%SZ}" for at in (game.started_at, game.ended_at))
            yield (
                *(game.id, *moments, game.public_deal, line.kind, game.status, game.time_ms),
                *(game.moves, game.undos, game.home, game.free_cells, game.first_attempt),
                *(line.note, game.offline),
            )

    def _games(self) -> GameQuerySet:
        # A race or a daily that began has a result, even without a move.
        entered = ~Q(kind=Kind.SOLO) & Q(ended_at__gte=F("started_at"))
        games = Game.objects.filter(Q(version__gt=0) | entered, player=self.player)
        shown = games.exclude(status=Status.PLAYING) if self._is_own else games.public()
        return shown.defer("start", "position", "done", "undone", "log").order_by("-started_at")

    @property
    def _is_own(self) -> bool:
        return self.viewer == self.player
