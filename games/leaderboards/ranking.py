"""Ordering, paging and ranking: written once, so that every board has the same tie rule."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.leaderboards.models import Score, Win

PAGE_SIZE = 25
API_PAGE_SIZE = 50
TIE_RULE = gettext_lazy("Of two equal results, the one reached first ranks higher.")

Result = TypeVar("Result", Win, Score)


@dataclass(frozen=True)
class Row(Generic[Result]):
    rank: int
    """For a result that is not listed, where it would stand."""
    result: Result

    @property
    def replay(self) -> str | None:
        """The game's id, once anyone may watch it."""
        game = self.result.game
        return None if game is None or game.is_private else game.pk


@dataclass(frozen=True)
class Page(Generic[Result]):
    number: int
    size: int
    rows: list[Row[Result]]
    has_next: bool
    own: Row[Result] | None
    """The viewer's, on this page or not."""

    @property
    def own_number(self) -> int | None:
        """The page that the viewer is on."""
        return None if self.own is None else (self.own.rank - 1) // self.size + 1

    @property
    def own_elsewhere(self) -> list[Row[Result]]:
        """The viewer's row if it is not among this page's, to be shown below them."""
        return [] if self.own is None or self.own in self.rows else [self.own]


@dataclass(frozen=True)
class Board(Generic[Result]):
    results: QuerySet[Result]
    """With those that are not listed, whose players may still ask where they would stand."""
    order: str
    """A column, with a minus if more is better."""
    has_repeats: bool = False
    """A player may have several results, of which the best stands."""

    def among(self, player_ids: Collection[int] | QuerySet[Any, Any]) -> Self:
        return replace(self, results=self.results.filter(player__in=player_ids))

    def page(self, number: int, size: int, viewer: User | None) -> Page[Result]:
        skipped = (number - 1) * size
        found = self._rows(skipped, size + 1)
        rows = found[:size]
        own = None
        if viewer is not None:
            shown = (row for row in rows if row.result.player_id == viewer.pk)
            own = next(shown, None) or self.row_of(viewer)
        return Page(number, size, rows, has_next=len(found) > size, own=own)

    def top(self, count: int) -> list[Row[Result]]:
        return self._rows(0, count)

    def row_of(self, player: User) -> Row[Result] | None:
        best = self._detailed(self.results.filter(player=player)).first()
        return None if best is None else Row(self.rank_of(best), best)

    def rank_of(self, result: Result) -> int:
        ahead = self._listed.filter(
            self._ahead_of(
                getattr(result, self._column), result.achieved_at, Q(player__lt=result.player_id)
            )
        )
        if self.has_repeats:
            return ahead.exclude(player=result.player_id).values("player").distinct().count() + 1
        return ahead.count() + 1

    def _rows(self, skipped: int, count: int) -> list[Row[Result]]:
        bests = self._listed
        if self.has_repeats:
            better = self._ahead_of(
                OuterRef(self._column), OuterRef("achieved_at"), Q(pk__lt=OuterRef("pk"))
            )
            bests = bests.filter(~Exists(bests.filter(better, player=OuterRef("player"))))
        if skipped or self.has_repeats:
            # Only the index is read while skipping; the players and games are joined afterwards.
            keys = self._ordered(bests).values("pk")[skipped : skipped + count]
            bests = self.results.model._default_manager.filter(pk__in=keys)
        results = self._detailed(bests)[:count]
        return [Row(rank, result) for rank, result in enumerate(results, skipped + 1)]

    def _ahead_of(self, value: Any, achieved_at: Any, in_one_instant: Q) -> Q:
        beats = f"{self._column}__{'gt' if self.order.startswith('-') else 'lt'}"
        wins_tie = Q(achieved_at__lt=achieved_at) | Q(in_one_instant, achieved_at=achieved_at)
        # The first condition is what lets the database stop at the right place in the index.
        return Q(**{f"{beats}e": value}) & (Q(**{beats: value}) | wins_tie)

    def _ordered(self, results: QuerySet[Result]) -> QuerySet[Result]:
        return results.order_by(self.order, "achieved_at", "player")

    def _detailed(self, results: QuerySet[Result]) -> QuerySet[Result]:
        own = (field.name for field in results.model._meta.fields)
        shown = (
            "player__username",
            "player__nickname",
            "player__deleted_at",
            "game__private_until",
        )
        return self._ordered(results).select_related("player", "game").only(*own, *shown)

    @property
    def _listed(self) -> QuerySet[Result]:
        return self.results.filter(listed=True)

    @property
    def _column(self) -> str:
        return self.order.removeprefix("-")
