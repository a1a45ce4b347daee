"""The one way for a game to end.

The write that ends a game, a win in `play_moves` or `abandon`, also sets its `due_at`. `finish`
then does all that follows from the end.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models.functions import Concat
from django.utils import timezone

from common.outages import logging_failures
from games.records.competitions import competition_of
from games.records.models import Game, GameQuerySet, Status

STEPS: list[Callable[[Game], None]] = []
"""Listed in `freecell_site.steps`. A crash repeats them, so each is harmless the second time."""

CLAIM = timedelta(seconds=5)
"""How long a process has a game to itself."""
HEAD_START = timedelta(seconds=2)
"""For the process that ended a game, whose player is waiting to hear how it ranks."""
GAMES_A_TURN = 100


def abandon(*games: Game, at: datetime | None = None, finish_now: bool = True) -> int:
    """End unwon those that are still being played, and say how many were.

    Without `finish_now`, they are left to `finish_overdue_games`.
    """
    rows, now = Game.objects.filter(pk__in=[game.pk for game in games]), timezone.now()
    count = rows.filter(status=Status.PLAYING).update(
        status=Status.ABANDONED,
        ended_at=at or now,
        due_at=now,
        log=Concat("log", "log_tail"),
        log_tail="",
    )
    if count and finish_now:
        finish_after_commit(rows.filter(due_at=now))
    return count


def finish(game: Game) -> None:
    """Claim a due game and run the steps. If one fails, the game falls due again."""
    with logging_failures(f"Finishing game {game.pk}"):
        row, until = Game.objects.filter(pk=game.pk), timezone.now() + CLAIM
        if game.due_at is None or not row.filter(due_at=game.due_at).update(due_at=until):
            return
        # A game that changes hands or is marked again meanwhile stays due.
        unchanged = row.filter(player=game.player_id, due_at__gte=until)
        for step in STEPS:
            step(game)
        unchanged.update(due_at=None)


def finish_after_commit(games: GameQuerySet) -> None:
    transaction.on_commit(lambda: _finish_each(games))


def finish_overdue_games() -> None:
    """Those of a process that died."""
    overdue = Game.objects.filter(due_at__lte=timezone.now() - HEAD_START)
    _finish_each(overdue.order_by("due_at")[:GAMES_A_TURN])


def tell_the_competition(game: Game) -> None:
    competition_of(game).game_ended(game)


def _finish_each(games: GameQuerySet) -> None:
    with logging_failures("Reading the games that are due"):
        for game in games:
            finish(game)
