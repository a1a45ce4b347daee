"""The short way for an ordinary move: a legal one, in time, that does not win.

It needs no fresh read, because the write checks all that it assumes, and one statement stores the
moves of many players. Whatever it declines is left to `play_moves`, which knows how to say why.
The SQL is written out, as the ORM takes longer to compose it than all the rest of a move takes.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from common.errors import RefusedError
from games.records.models import Game, Status
from games.records.services.advancing import advance, extend_log, is_open, read_batch
from games.records.services.announcing import announce
from games.records.signals import game_progressed

MAX_MOVES = 10
"""Few enough to rehearse on the event loop, and to apply twice if they are declined."""

FIELDS = ("version", "position", "done", "undone", "moves", "home", "undos", "log_tail")
"""What an ordinary move changes."""

_COLUMNS = ", ".join(f.column for f in Game._meta.concrete_fields if f.column and f.name != "log")
_READ = f"SELECT {_COLUMNS} FROM records_game WHERE id = %s AND player_id = %s"

_TURN = ("game_id", "player_id", "started_at", "old_version", "for_log", *FIELDS)
_ROW = f"({', '.join('%s' for _ in _TURN)})"
_STORE = f"""
    WITH turn ({", ".join(_TURN)}) AS (VALUES {{rows}})
    UPDATE records_game AS game
    SET {", ".join(f"{name} = turn.{name}" for name in FIELDS)},
        log = CASE WHEN for_log = '' THEN log ELSE log || for_log END
    FROM turn
    WHERE game.id = game_id AND game.version = old_version AND game.status = 'playing'
        AND game.player_id = turn.player_id AND game.started_at = turn.started_at
        AND (
            SELECT is_active AND (suspended_until IS NULL OR suspended_until <= %s)
            FROM accounts_user WHERE accounts_user.id = turn.player_id
        )
    RETURNING id
"""


class Turn(NamedTuple):
    game: Game
    """As it will be."""
    old_version: int
    for_log: str


def read(game_id: str, player_id: int) -> Game | None:
    return next(iter(Game.objects.raw(_READ, [game_id, player_id])), None)


def unplayed(game: Game) -> Game | None:
    """No query: a copy to rehearse on, of a game that was read without its history but has none."""
    if game.version:
        return None
    game = copy(game)
    game.done = game.undone = game.log_tail = ""
    return game


def rehearse(game: Game | None, *, version: int, moves: Sequence[str]) -> Turn | None:
    """No query. The instance may be old, and is good for nothing more unless the turn is stored."""
    now = timezone.now()
    if game is None or game.version != version or len(moves) > MAX_MOVES or not is_open(game, now):
        return None
    try:
        advance(game, commands := read_batch(moves), at=now)
    except RefusedError:
        return None
    if game.status != Status.PLAYING:
        return None
    return Turn(game, version, extend_log(game, commands, at=now))


def store(turns: Sequence[Turn]) -> list[bool]:
    """For each turn, whether it was stored: not if its game or its player has changed since."""
    if not connection.features.can_return_columns_from_insert:  # SQLite before 3.35.
        return [False] * len(turns)
    # Of two turns in one game the database would take either, and not say which.
    entered = {turn.game.pk: turn for turn in turns}
    as_stored = connection.ops.adapt_datetimefield_value
    values: list[str | int | None] = []
    for game, old_version, for_log in entered.values():
        values += (game.pk, game.player_id, as_stored(game.started_at), old_version, for_log)
        values += (getattr(game, name) for name in FIELDS)
    with connection.cursor() as cursor:
        statement = _STORE.format(rows=", ".join([_ROW] * len(entered)))
        cursor.execute(statement, [*values, as_stored(timezone.now())])
        stored = {game_id: entered[game_id] for (game_id,) in cursor.fetchall()}
    for turn in stored.values():
        announce(game_progressed, turn.game)
    return [stored.get(turn.game.pk) is turn for turn in turns]
