"""A player's figures. What is listed by deal leaves out games that are still private."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import User
from common.days import midnight, today
from games.analysis.models import DealFacts
from games.engine import CLASSIC_DEALS, IMPOSSIBLE_XP_DEALS, MAX_CELLS
from games.leaderboards.daily import DailyRecord, Streak
from games.leaderboards.models import PLAYED, WON, Measure, Score, Win
from games.leaderboards.streaks import DifficultyStreaks, difficulty_streaks
from games.races.models import Entrant, Rating
from games.records.models import Game, Standing, Status
from games.solver import Verdict

CHARTED_RACES = 200
_OFFLINE = Q(offline=True) & ~Q(standing=Standing.VOIDED)


class Totals(NamedTuple):
    played: int
    won: int


class Spread(NamedTuple):
    """Of ranked wins. A lost game has no time, so none is in it."""

    best: int | None
    median: int | None


def _spread(values: list[int]) -> Spread:
    return Spread(min(values), median_low(values)) if values else Spread(None, None)


@dataclass(frozen=True)
class Statistics:
    """Each part costs a query, and only when it is first used."""

    player: User

    @property
    def timed(self) -> Totals:
        """Without offline games."""
        return Totals(self._scores.get(PLAYED, 0), self._scores.get(WON, 0))

    @property
    def played(self) -> int:
        return self.timed.played + self.offline.played

    @property
    def won(self) -> int:
        return self.timed.won + self.offline.won

    @property
    def win_rate(self) -> float | None:
        """From 0 to 1, of the games won or lost."""
        return self.won / self.played if self.played else None

    @property
    def win_percent(self) -> int:
        """Rounded down, so that 100 means that no game was lost."""
        return 100 * self.won // max(1, self.played)

    @property
    def streak(self) -> Streak:
        return Streak(self._scores.get(Measure.STREAK, 0), self._scores.get(Measure.BEST_STREAK, 0))

    @cached_property
    def daily_streak(self) -> Streak:
        return DailyRecord(self.player, today()).streak

    @cached_property
    def times_ms(self) -> list[int]:
        return [time_ms for _, time_ms, _ in self._wins]

    @cached_property
    def time_ms(self) -> Spread:
        return _spread(self.times_ms)

    @cached_property
    def moves(self) -> Spread:
        return _spread([moves for _, _, moves in self._wins])

    @cached_property
    def classic_deals(self) -> set[int]:
        won = [deal for deal, _, _ in self._wins if deal and deal in CLASSIC_DEALS]
        private = Counter(self._privately_won())
        return set(won) - {deal for deal, times in private.items() if won.count(deal) <= times}

    @cached_property
    def offline(self) -> Totals:
        """They arrive late and in any order, so they are counted here and not in the tally."""
        lost = DealFacts.objects.filter(deal=OuterRef("deal"), verdict=Verdict.LOST.value)
        games = Game.objects.filter(_OFFLINE, player=self.player, free_cells=MAX_CELLS)
        given_up = Q(status=Status.ABANDONED, version__gt=0) & ~Q(deal__in=IMPOSSIBLE_XP_DEALS)
        won = Q(status=Status.WON)
        played = games.filter(won | given_up & ~Exists(lost))
        return Totals(**played.aggregate(played=Count("pk"), won=Count("pk", filter=won)))

    @cached_property
    def difficulty_streaks(self) -> DifficultyStreaks:
        return difficulty_streaks(self.player)

    @cached_property
    def rating(self) -> Rating | None:
        return Rating.objects.filter(player=self.player, races__gt=0).first()

    def ratings(self) -> list[tuple[datetime, int]]:
        """Oldest first: before the earliest of the recent rated races, then after each."""
        changes = Entrant.objects.filter(player=self.player, rating_after__isnull=False)
        # Cut before the join, or the database reads every race to find a busy player's.
        recent = Entrant.objects.filter(pk__in=changes.order_by("-pk").values("pk")[:CHARTED_RACES])
        in_order = recent.order_by("race__rated_at")
        rows = list(in_order.values_list("race__finished_at", "rating_before", "rating_after"))
        before = [(at, rating) for at, rating, _ in rows[:1]]
        after = [(at, rating) for at, _, rating in rows]
        return [(at, rating) for at, rating in before + after if at and rating is not None]

    def activity(self, since: date) -> dict[date, int]:
        """Games with at least one move, by the day on which they started."""
        games = Game.objects.filter(
            Q(rankable=True) | _OFFLINE,
            player=self.player,
            started_at__gte=midnight(since),
            version__gt=0,
        )
        return dict(games.values_list(TruncDate("started_at")).annotate(games=Count("*")))

    @cached_property
    def _scores(self) -> dict[str, int]:
        return dict(Score.objects.filter(player=self.player).values_list("board", "value"))

    @cached_property
    def _wins(self) -> list[tuple[int | None, int, int]]:
        return list(Win.objects.filter(player=self.player).values_list("deal", "time_ms", "moves"))

    def _privately_won(self) -> list[int]:
        games = Game.objects.clean_wins().filter(player=self.player)
        private = games.filter(private_until__gt=timezone.now())
        return [deal for deal in private.values_list("deal", flat=True) if deal]
