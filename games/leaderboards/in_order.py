"""A player's way through the classic deals, one after another. Only they see it.

It is read from their games each time, so voids, late uploads and signing in need no recount.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.engine import CLASSIC_DEALS, IMPOSSIBLE_XP_DEALS, MAX_CELLS
from games.leaderboards.charts import Dot
from games.leaderboards.models import Marks
from games.leaderboards.ranges import Range, deals_in
from games.records.models import Kind, Standing, Status

(IMPOSSIBLE,) = (deal for deal in IMPOSSIBLE_XP_DEALS if deal in CLASSIC_DEALS)
WINNABLE = len(CLASSIC_DEALS) - 1
MILESTONES = (10, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 16_000, 25_000, WINNABLE)
UPCOMING = 300
"""Enough for a browser to go on with while it is offline."""


class Unfinished(NamedTuple):
    deal: int
    skipped: bool
    tries: int
    most_home: int


class _Result(NamedTuple):
    deal: int
    is_won: bool
    is_clean: bool
    offline: bool
    home: int


@dataclass(frozen=True)
class Progress:
    """Two queries, and none for a visitor."""

    player: User | None

    total = WINNABLE
    milestones = MILESTONES

    @cached_property
    def dots(self) -> dict[Dot, set[int]]:
        """Each deal that is done, once, under the best way in which it was won."""
        wins = [result for result in self._results if result.is_won]
        clean = {win.deal for win in wins if win.is_clean}
        offline = {win.deal for win in wins if win.offline} - clean
        here = {win.deal for win in wins}
        return {
            Dot.WON: clean,
            Dot.OFFLINE: offline,
            Dot.UNRANKED: here - clean - offline,
            Dot.ELSEWHERE: deals_in(self.elsewhere) - here - {IMPOSSIBLE},
        }

    @cached_property
    def done_deals(self) -> set[int]:
        return set().union(*self.dots.values())

    @property
    def done(self) -> int:
        return len(self.done_deals)

    @property
    def won_elsewhere(self) -> int:
        return len(self.dots[Dot.ELSEWHERE])

    @property
    def won_here(self) -> int:
        return self.done - self.won_elsewhere

    @property
    def elsewhere(self) -> list[Range]:
        return [Range(*pair) for pair in self._marks.elsewhere]

    @cached_property
    def upcoming(self) -> list[int]:
        """The lowest that are still to be won. Those that were skipped come after all others."""
        passed = self.done_deals | self.skipped | {IMPOSSIBLE}
        waiting = (deal for deal in CLASSIC_DEALS if deal not in passed)
        return list(islice(chain(waiting, sorted(self.skipped)), UPCOMING))

    @property
    def next_deal(self) -> int | None:
        return self.upcoming[0] if self.upcoming else None

    @property
    def next_milestone(self) -> int | None:
        return next((count for count in MILESTONES if count > self.done), None)

    @cached_property
    def unfinished(self) -> list[Unfinished]:
        """Given up or skipped, and not won since."""
        homes = defaultdict(list)
        for result in self._results:
            homes[result.deal].append(result.home)
        deals = (homes.keys() | self.skipped) - self.done_deals - {IMPOSSIBLE}
        return [
            Unfinished(deal, deal in self.skipped, len(homes[deal]), max(homes[deal], default=0))
            for deal in sorted(deals)
        ]

    @cached_property
    def skipped(self) -> set[int]:
        return set(self._marks.skipped) - self.done_deals

    @cached_property
    def _marks(self) -> Marks:
        return (
            Marks.objects.filter(player=self.player).first() if self.player else None
        ) or Marks()

    @cached_property
    def _results(self) -> list[_Result]:
        if self.player is None:
            return []
        games = (
            self.player.games.filter(deal__lte=CLASSIC_DEALS[-1], free_cells=MAX_CELLS)
            .exclude(Q(status=Status.PLAYING) | Q(version=0) | Q(standing=Standing.VOIDED))
            .exclude(kind=Kind.SOLO, rankable=False, offline=False)  # Imported.
            .exclude(secret_deal=True, private_until__gt=timezone.now())
            .annotate(
                is_won=Q(status=Status.WON),
                is_clean=Q(rankable=True, assisted=False, standing=Standing.COUNTED),
            )
        )
        return [_Result(*row) for row in games.values_list(*_Result._fields)]
