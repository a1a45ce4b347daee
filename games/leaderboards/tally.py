"""What each ended game adds to its player's wins, streaks and totals. Nothing here queries."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache

from accounts.models import User
from common.days import today
from games import engine
from games.leaderboards.models import PLAYED, WON, Measure, Score, Win
from games.records.models import Game, Kind, Standing, Status

COUNTED_FIELDS = (
    *("player", "deal", "kind", "event", "status", "standing", "assisted", "rankable", "picked"),
    *("first_attempt", "free_cells", "version", "undos", "moves", "time_ms", "ended_at"),
    "offline",
)


@dataclass
class Tally:
    """One player's unsaved rows. Give it their games in the order in which they ended."""

    player: User
    scores: dict[str, Score] = field(default_factory=dict)
    impossible: set[int] = field(default_factory=set)
    """Deals that the solver has proved lost."""
    completed: set[int | None] = field(default_factory=set)
    new_wins: list[Win] = field(default_factory=list)

    def is_next(self, game: Game) -> bool:
        assert game.ended_at
        return PLAYED not in self.scores or self.scores[PLAYED].achieved_at < game.ended_at

    def add(self, game: Game) -> None:
        if game.offline:
            return  # It is on no board, and its device's clock must not decide what is next.
        was_played, is_won = self._was_played(game), game.status == Status.WON
        self._raise(PLAYED, game, by=was_played)
        if not was_played:
            return
        is_counted = game.standing == Standing.COUNTED
        is_clean = is_won and is_counted and not game.assisted
        if is_won:
            self._raise(WON, game)
        if is_clean:
            self._add_win(game)
        # A race or a tournament can run out of time, and a held win awaits its decision.
        if game.picked and game.is_solo and is_counted:
            self._add_to_streak(game, is_clean)

    def current_scores(self) -> list[Score]:
        """Without those of days and weeks that have passed."""
        return [score for board, score in self.scores.items() if board in self._boards]

    @cached_property
    def _boards(self) -> set[str]:
        return {PLAYED, WON, *(board for each in Measure for board in _boards_on(today(), each))}

    def _was_played(self, game: Game) -> bool:
        """Whether it is a win or a loss at all."""
        if not game.rankable or game.standing == Standing.VOIDED:
            return False
        if game.free_cells != engine.MAX_CELLS:
            return False
        was_impossible = game.deal in self.impossible or game.deal in engine.IMPOSSIBLE_XP_DEALS
        return game.status == Status.WON or (game.version > 0 and not was_impossible)

    def _add_win(self, game: Game) -> None:
        assert game.ended_at
        # After its day a daily's replays are public, so only a win on the day ranks.
        day = game.ended_at.date()
        on_its_day = game.kind == Kind.DAILY and game.first_attempt and game.event == str(day)
        self.new_wins.append(
            Win(
                game_id=game.id,
                player_id=self.player.pk,
                listed=self.player.is_ranked,
                achieved_at=game.ended_at,
                deal=game.deal,
                daily=day if on_its_day else None,
                time_ms=game.time_ms or 0,
                moves=game.moves,
                first_attempt=game.first_attempt,
                no_undo=game.undos == 0,
            )
        )
        self._count(Measure.WINS, game)
        if (game.deal or 0) in engine.CLASSIC_DEALS and game.deal not in self.completed:
            self.completed.add(game.deal)
            self._count(Measure.CLASSIC, game)

    def _add_to_streak(self, game: Game, is_clean: bool) -> None:
        if not is_clean:
            # A win with help ends it too, or asking for hints would save any streak.
            self.scores.pop(Measure.STREAK, None)
            return
        self._count(Measure.STREAK, game)
        best = self.scores.get(Measure.BEST_STREAK)
        if best is None or best.value < self.scores[Measure.STREAK].value:
            self._count(Measure.BEST_STREAK, game)

    def _count(self, measure: Measure, game: Game) -> None:
        assert game.ended_at
        for board in self._boards.intersection(_boards_on(game.ended_at.date(), measure)):
            self._raise(board, game)

    def _raise(self, board: str, game: Game, by: int = 1) -> None:
        assert game.ended_at
        if board not in self.scores:
            listed = self.player.is_ranked
            self.scores[board] = Score(board=board, player=self.player, listed=listed, value=0)
        score = self.scores[board]
        score.value += by
        score.achieved_at, score.game_id = game.ended_at, game.id


@lru_cache(maxsize=4096)
def _boards_on(day: date, measure: Measure) -> tuple[str, ...]:
    return tuple(measure.board(period, day) for period in measure.periods)
