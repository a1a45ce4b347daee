"""A board's query string, which pages and the API share."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from accounts.friends import friend_ids
from accounts.models import User
from common.api import validated
from common.errors import MalformedError
from games.clubs.lookups import visible_club
from games.clubs.models import Club
from games.leaderboards import boards
from games.leaderboards.boards import By
from games.leaderboards.history import Results
from games.leaderboards.models import Measure, Period, Score, Win
from games.leaderboards.ranking import PAGE_SIZE, Board, Page, Result

MAX_PAGE = 1_000_000


class Scope(models.TextChoices):
    EVERYONE = "everyone", gettext_lazy("Everyone")
    FRIENDS = "friends", gettext_lazy("Friends")


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)


class HistoryQuery(PageQuery):
    result = serializers.ChoiceField(Results.values, default=Results.ALL)


class BoardQuery(PageQuery):
    scope = serializers.ChoiceField(
        Scope.values, default=Scope.EVERYONE, help_text="Friends includes the caller."
    )
    club = serializers.CharField(required=False, help_text="A club's slug: its members only.")


class ScoreQuery(BoardQuery):
    period = serializers.ChoiceField(Period.values, default=Period.ALL)


class DailyQuery(BoardQuery):
    by = serializers.ChoiceField(By.values, default=By.TIME)
    no_undo = serializers.BooleanField(default=False, help_text="Without undo or restart.")


class DealQuery(DailyQuery, ScoreQuery):
    first_attempt = serializers.BooleanField(default=False)


def read_query(shape: type[serializers.Serializer[Any]], request: HttpRequest) -> dict[str, Any]:
    """A parameter left empty, as a form sends it, takes its default."""
    return validated(shape, {name: value for name, value in request.GET.items() if value})


@dataclass(frozen=True)
class View:
    """What someone has asked to see of a board."""

    viewer: User | None
    size: int = PAGE_SIZE
    page: int = 1
    scope: str = Scope.EVERYONE
    club: str = ""
    period: str = Period.ALL
    by: str = By.TIME
    first_attempt: bool = False
    no_undo: bool = False

    def of_deal(self, deal: int) -> Page[Win]:
        board = boards.deal_board(
            deal,
            By(self.by),
            period=Period(self.period),
            first_attempt=self.first_attempt,
            no_undo=self.no_undo,
        )
        return self._page(board)

    def of_daily(self, day: date) -> Page[Win]:
        return self._page(boards.daily_board(day, By(self.by), no_undo=self.no_undo))

    def of_scores(self, measure: Measure) -> Page[Score]:
        if self.period not in measure.periods:
            detail = _("%(board)s is for all time only.") % {"board": measure.label}
            raise MalformedError("malformed", f"period: {detail}")
        return self._page(boards.score_board(measure, Period(self.period)))

    @cached_property
    def shown_club(self) -> Club | None:
        return visible_club(self.club, self.viewer) if self.club else None

    @property
    def is_narrowed(self) -> bool:
        whole = self.scope == Scope.EVERYONE and self.period == Period.ALL and not self.club
        return not whole or self.first_attempt or self.no_undo

    def narrowed(self, board: Board[Result]) -> Board[Result]:
        """To the players asked for."""
        if self.shown_club:
            board = board.among(self.shown_club.memberships.values("player"))
        if self.scope == Scope.FRIENDS:
            circle = set() if self.viewer is None else friend_ids(self.viewer) | {self.viewer.pk}
            board = board.among(circle)
        return board

    def _page(self, board: Board[Result]) -> Page[Result]:
        return self.narrowed(board).page(self.page, self.size, self.viewer)
