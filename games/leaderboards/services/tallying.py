"""What each ended game adds to its player's wins, streaks and totals. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games import engine, solver
from games.analysis.models import DealFacts
from games.leaderboards.models import Career, Measure, Score, Win, day_of_event
from games.leaderboards.periods import today
from games.records.models import Game, GameQuerySet, Standing, Status


class Outcome(NamedTuple):
    """An ended game, without its cards."""

    id: str
    deal: int | None
    event: str
    status: str
    standing: str
    is_clean: bool
    is_proved_lost: bool
    rankable: bool
    picked: bool
    first_attempt: bool
    free_cells: int
    version: int
    undos: int
    moves: int
    time_ms: int
    closes_at: datetime | None
    ended_at: datetime

    @property
    def was_played(self) -> bool:
        """Whether it is a win or a loss at all."""
        if not self.rankable or self.standing == Standing.VOIDED:
            return False
        if self.free_cells != engine.MAX_CELLS:
            return False
        return self.status == Status.WON or (self.version > 0 and not self._was_impossible)

    @property
    def bears_on_streak(self) -> bool:
        """A race can be cancelled or run out of time, and a held win awaits its decision."""
        return self.picked and self.closes_at is None and self.standing == Standing.COUNTED

    @property
    def daily(self) -> date | None:
        """After its day a daily's replays are public, so only a win on the day ranks."""
        day = day_of_event(self.event)
        return day if self.first_attempt and day == self.ended_at.date() else None

    @property
    def _was_impossible(self) -> bool:
        return self.is_proved_lost or self.deal in engine.IMPOSSIBLE_XP_DEALS


@lru_cache(maxsize=4096)
def _boards_on(day: date, measure: Measure) -> tuple[str, ...]:
    return tuple(measure.board(period, day) for period in measure.periods)


def outcomes(games: GameQuerySet) -> Iterator[Outcome]:
    """In the order in which they ended."""
    clean = Exists(Game.objects.clean_wins().filter(pk=OuterRef("pk")))
    lost = Exists(
        DealFacts.objects.filter(deal=OuterRef("deal"), verdict=solver.Verdict.LOST.value)
    )
    rows = games.annotate(is_clean=clean, is_proved_lost=lost).order_by("ended_at", "pk")
    return map(Outcome._make, rows.values_list(*Outcome._fields))


@dataclass
class Tally:
    """One player's unsaved rows. Give it their games in the order in which they ended."""

    career: Career
    listed: bool
    scores: dict[str, Score] = field(default_factory=dict)
    completed: set[int | None] = field(default_factory=set)
    new_wins: list[Win] = field(default_factory=list)

    def add(self, game: Outcome) -> None:
        self.career.games_seen += 1
        if not game.was_played:
            return
        self.career.played += 1
        self.career.won += game.status == Status.WON
        if game.is_clean:
            self._add_win(game)
        if game.bears_on_streak:
            self._add_to_streak(game)

    def current_scores(self) -> list[Score]:
        """Without those of days and weeks that have passed."""
        return [score for board, score in self.scores.items() if board in self._boards]

    @cached_property
    def _boards(self) -> set[str]:
        return {board for measure in Measure for board in _boards_on(today(), measure)}

    def _add_win(self, game: Outcome) -> None:
        self.new_wins.append(
            Win(
                game_id=game.id,
                player_id=self.career.player_id,
                listed=self.listed,
                achieved_at=game.ended_at,
                deal=game.deal,
                daily=game.daily,
                time_ms=game.time_ms,
                moves=game.moves,
                first_attempt=game.first_attempt,
                no_undo=game.undos == 0,
            )
        )
        self._count(Measure.WINS, game)
        if (game.deal or 0) in engine.CLASSIC_DEALS and game.deal not in self.completed:
            self.completed.add(game.deal)
            self._count(Measure.CLASSIC, game)

    def _add_to_streak(self, game: Outcome) -> None:
        if not game.is_clean:
            # A win with help ends it too, or asking for hints would save any streak.
            self.scores.pop(Measure.STREAK, None)
            return
        self._count(Measure.STREAK, game)
        best = self.scores.get(Measure.BEST_STREAK)
        if best is None or best.value < self.scores[Measure.STREAK].value:
            self._count(Measure.BEST_STREAK, game)

    def _count(self, measure: Measure, game: Outcome) -> None:
        for board in _boards_on(game.ended_at.date(), measure):
            if board not in self._boards:
                continue
            if board not in self.scores:
                self.scores[board] = Score(
                    board=board, player_id=self.career.player_id, listed=self.listed, value=0
                )
            score = self.scores[board]
            score.value += 1
            score.achieved_at, score.game_id = game.ended_at, game.id
