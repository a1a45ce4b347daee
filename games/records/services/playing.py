"""Playing a batch of commands. REST and the race socket both end up here."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import connection
from django.utils import timezone

from accounts.api.access import refuse_if_suspended
from common.errors import AgainstTheRulesError, ConflictError, MalformedError
from games.engine import Command, Control, IllegalMoveError, NotationError, parse_command
from games.records import log
from games.records.lookups import no_such_game
from games.records.models import Game, Status
from games.records.serializers import game_json
from games.records.services.announcing import announce
from games.records.signals import game_ended, game_progressed

MAX_BATCH = 500
MAX_COMMANDS = 50_000
MAX_LOG_TAIL = 600
"""Appending makes PostgreSQL write a whole value again, so the log grows by this many characters
at a time, and a late move costs what an early one does."""

_TAKEBACKS = (Control.UNDO, Control.RESTART)

# The ORM takes longer to compose these two than the rest of a move takes altogether.
_COLUMNS = ", ".join(f.column for f in Game._meta.concrete_fields if f.column and f.name != "log")
_READ = f"SELECT {_COLUMNS} FROM records_game WHERE id = %s AND player_id = %s"
_STORE = """
    UPDATE records_game SET
        version = %s, position = %s, done = %s, undone = %s, moves = %s, home = %s, undos = %s,
        status = %s, ended_at = %s, time_ms = %s, log_tail = %s,
        log = CASE WHEN %s THEN log || %s ELSE log END
    WHERE id = %s AND player_id = %s AND version = %s AND status = 'playing' AND started_at = %s
        AND (
            SELECT is_active AND (suspended_until IS NULL OR suspended_until <= %s)
            FROM accounts_user WHERE accounts_user.id = player_id
        )
"""


def play_moves(
    *,
    player_id: int,
    game_id: str,
    version: int,
    moves: Sequence[str],
    previous: Game | None = None,
) -> Game:
    """Apply a batch whole or not at all. One that the log already holds changes nothing.

    `previous` is what the last call for this player and game returned. It saves a read while it
    is current, and is used up either way.
    """
    received_at = timezone.now()
    commands = _read(moves)
    game = previous or next(iter(Game.objects.raw(_READ, [game_id, player_id])), None)
    if game and _accepts(game, version, received_at):
        with suppress(AgainstTheRulesError):
            advance(game, commands, at=received_at)
            if game.status == Status.PLAYING and _commit(game, commands, received_at):
                return game
    # A refusal must name its real cause, and those who hear of a win need the row as it is now.
    game = _load(game_id, player_id)
    if _accepts(game, version, received_at):
        advance(game, commands, at=received_at)
        if _commit(game, commands, received_at):
            return game
        game = _load(game_id, player_id)
    if _is_retry(game, version, commands):
        return game
    raise _conflict(game, received_at)


def advance(game: Game, commands: Sequence[Command], *, at: datetime) -> None:
    """Bring an instance up to date with the commands, in memory only."""
    if game.version + len(commands) > MAX_COMMANDS:
        raise AgainstTheRulesError(
            "too_many_commands", f"A game takes at most {MAX_COMMANDS:,} commands. Start a new one."
        )
    play = game.as_play()
    for index, command in enumerate(commands):
        if command in _TAKEBACKS and not game.allow_undo:
            raise AgainstTheRulesError(
                "undo_forbidden", "This game is played without undo or restart.", index=index
            )
        try:
            play = play.apply(command)
        except IllegalMoveError as refusal:
            raise AgainstTheRulesError(refusal.code, str(refusal), index=index) from None

    game.version += len(commands)
    game.position, game.home = play.position.encode(), play.position.cards_home
    game.done, game.undone, game.moves = play.done.text, play.undone.text, play.moves
    game.undos += sum(command in _TAKEBACKS for command in commands)
    if play.position.is_won:
        game.status, game.ended_at, game.time_ms = Status.WON, at, game.ms_at(at)


def _read(moves: Sequence[str]) -> list[Command]:
    if not 1 <= len(moves) <= MAX_BATCH:
        raise MalformedError("malformed", f"moves: A batch has 1 to {MAX_BATCH} commands.")
    try:
        return [parse_command(move) for move in moves]
    except NotationError as error:
        raise MalformedError(error.code, str(error)) from None


def _load(game_id: str, player_id: int) -> Game:
    """With its player, read afresh because a socket can outlive a ban."""
    games = Game.objects.select_related("player").defer("log", "player__preferences")
    try:
        game = games.get(pk=game_id, player_id=player_id)
    except Game.DoesNotExist:
        raise no_such_game() from None
    if not game.player.is_active or not game.is_visible_to(game.player):
        raise no_such_game()
    refuse_if_suspended(game.player)
    return game


def _is_open(game: Game, now: datetime) -> bool:
    return game.status == Status.PLAYING and (game.closes_at is None or now < game.closes_at)


def _accepts(game: Game, version: int, now: datetime) -> bool:
    return game.version == version and game.started_at <= now and _is_open(game, now)


def _commit(game: Game, commands: Sequence[Command], at: datetime) -> bool:
    """Store and announce an advanced game, unless its row has moved on or its player may not play.

    Of two batches at one version, the database lets exactly one through.
    """
    tail = game.log_tail + log.encode(commands, game.ms_at(at))
    is_won = game.status == Status.WON
    to_log, game.log_tail = (tail, "") if is_won or len(tail) > MAX_LOG_TAIL else ("", tail)
    with connection.cursor() as cursor:
        as_stored = cursor.db.ops.adapt_datetimefield_value
        changes = (
            *(game.version, game.position, game.done, game.undone, game.moves, game.home),
            *(game.undos, str(game.status), as_stored(game.ended_at), game.time_ms),
            *(game.log_tail, bool(to_log), to_log),
        )
        row = (game.pk, game.player_id, game.version - len(commands), as_stored(game.started_at))
        cursor.execute(_STORE, (*changes, *row, as_stored(timezone.now())))
        if not cursor.rowcount:
            return False
    announce(game_progressed, game)
    if is_won:
        announce(game_ended, game)
    return True


def _is_retry(game: Game, version: int, commands: Sequence[Command]) -> bool:
    if not 0 <= version <= game.version - len(commands):
        return False
    entries = Game.objects.only("log", "log_tail").get(pk=game.pk).entries()
    logged = entries[version : version + len(commands)]
    return [entry.command for entry in logged] == [str(command) for command in commands]


def _conflict(game: Game, now: datetime) -> ConflictError:
    if _is_open(game, now):
        code, detail = "stale_version", f"The game is at version {game.version}."
    else:
        code, detail = "game_over", "This game is over."
    return ConflictError(code, detail, game=game_json(game))
