"""Which results each board holds."""

from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy

from common.days import midnight, today
from games.clubs.models import Club
from games.leaderboards.models import Measure, Period, Score, Win
from games.leaderboards.ranking import Board
from games.records.models import Game


class By(models.TextChoices):
    TIME = "time", gettext_lazy("Fastest")
    MOVES = "moves", gettext_lazy("Fewest moves")

    @property
    def column(self) -> str:
        return "time_ms" if self is By.TIME else "moves"


def deal_board(
    deal: int,
    by: By = By.TIME,
    *,
    period: Period = Period.ALL,
    first_attempt: bool = False,
    no_undo: bool = False,
) -> Board[Win]:
    wins = Win.objects.public(deal=deal)
    if first_day := period.first_day(today()):
        wins = wins.filter(achieved_at__gte=midnight(first_day))
    if first_attempt:
        wins = wins.filter(first_attempt=True)
    if no_undo:
        wins = wins.filter(no_undo=True)
    return Board(wins, by.column, has_repeats=True)


def daily_board(day: date, by: By = By.TIME, *, no_undo: bool = False) -> Board[Win]:
    """Open all day: its rows name neither the deal nor, until the day ends, a replay."""
    wins = Win.objects.filter(daily=day)
    return Board(wins.filter(no_undo=True) if no_undo else wins, by.column)


def latest_wins(count: int, club: Club | None = None) -> list[Game]:
    """A way in to the boards of the deals that people are playing."""
    wins = Game.objects.ranked().public().exclude(deal=None).select_related("player")
    if club:
        wins = wins.filter(player__in=club.memberships.values("player"))
    return list(
        wins.only("deal", "time_ms", "moves", "player__username").order_by("-started_at")[:count]
    )


def score_board(measure: Measure, period: Period = Period.ALL) -> Board[Score]:
    return Board(Score.objects.filter(board=measure.board(period)), "-value")
