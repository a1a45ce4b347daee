"""Playing a batch of commands. REST and the race socket both end up here."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import F, Value
from django.db.models.functions import Concat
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

_TAKEBACKS = (Control.UNDO, Control.RESTART)
_ADVANCED_FIELDS = (
    *("version", "position", "done", "undone", "moves", "home", "undos"),
    *("status", "ended_at", "time_ms"),
)


def play_moves(*, player_id: int, game_id: str, version: int, moves: Sequence[str]) -> Game:
    """Apply a batch whole or not at all. One that the log already holds changes nothing."""
    received_at = timezone.now()
    commands = _read(moves)
    game = _load(game_id, player_id)
    if game.version == version and _is_open(game, received_at):
        advance(game, commands, at=received_at)
        if _store(game, version, log.encode(commands, game.ms_at(received_at))):
            announce(game_progressed, game)
            if game.status == Status.WON:
                announce(game_ended, game)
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
    """The player is read afresh, because a socket can outlive a ban."""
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


def _store(game: Game, version: int, log_text: str) -> bool:
    """Of two batches at one version, the database lets exactly one through."""
    unchanged = Game.objects.filter(pk=game.pk, version=version, status=Status.PLAYING)
    fields = {name: getattr(game, name) for name in _ADVANCED_FIELDS}
    appended = Concat(F("log"), Value(log_text), output_field=Game._meta.get_field("log"))
    return bool(unchanged.update(log=appended, **fields))


def _is_retry(game: Game, version: int, commands: Sequence[Command]) -> bool:
    if not 0 <= version <= game.version - len(commands):
        return False
    logged = game.entries()[version : version + len(commands)]
    return [entry.command for entry in logged] == [str(command) for command in commands]


def _conflict(game: Game, now: datetime) -> ConflictError:
    if _is_open(game, now):
        code, detail = "stale_version", f"The game is at version {game.version}."
    else:
        code, detail = "game_over", "This game is over."
    return ConflictError(code, detail, game=game_json(game))
