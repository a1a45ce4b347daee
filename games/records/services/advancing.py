"""Applying a batch of commands to a game in memory."""

from collections.abc import Sequence
from datetime import datetime

from common.errors import AgainstTheRulesError, MalformedError
from games.engine import Command, Control, IllegalMoveError, NotationError, parse_command
from games.records import log
from games.records.models import Game, Status

MAX_BATCH = 500
MAX_COMMANDS = 50_000
MAX_LOG_TAIL = 600
"""Appending makes PostgreSQL write a whole value again, so the log grows by this many characters
at a time, and a late move costs what an early one does."""

_TAKEBACKS = (Control.UNDO, Control.RESTART)


def read_batch(moves: Sequence[str]) -> list[Command]:
    if not 1 <= len(moves) <= MAX_BATCH:
        raise MalformedError("malformed", f"moves: A batch has 1 to {MAX_BATCH} commands.")
    try:
        return [parse_command(move) for move in moves]
    except NotationError as error:
        raise MalformedError(error.code, str(error)) from None


def is_open(game: Game, now: datetime) -> bool:
    in_time = game.started_at <= now and (game.closes_at is None or now < game.closes_at)
    return in_time and game.status == Status.PLAYING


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


def extend_log(game: Game, commands: Sequence[Command], *, at: datetime) -> str:
    """Add to an advanced game's `log_tail`. Returns what must now move on to `log`, if anything."""
    tail = game.log_tail + log.encode(commands, game.ms_at(at))
    is_due = game.status == Status.WON or len(tail) > MAX_LOG_TAIL
    game.log_tail = "" if is_due else tail
    return tail if is_due else ""
