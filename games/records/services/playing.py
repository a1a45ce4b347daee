"""Playing a batch of commands. REST and the race socket both call `play_moves`."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.players import refuse_if_suspended
from common.errors import AgainstTheRulesError, ConflictError, MalformedError, RefusedError
from common.language import number_text
from games.engine import Command, Control, IllegalMoveError, NotationError, parse_command
from games.records import log
from games.records.competitions import competition_of, may_see
from games.records.lookups import no_such_game
from games.records.models import Game, Standing, Status
from games.records.payloads import game_json
from games.records.refusals import explained
from games.records.services.ending import finish

MAX_BATCH = 500
MAX_COMMANDS = 50_000
MAX_LOG_TAIL = 600
"""PostgreSQL writes a whole value to add to it, so the log grows by this many characters at a
time, and a late move costs what an early one does."""

_TAKEBACKS = (Control.UNDO, Control.RESTART)
_FIELDS = Game._meta.concrete_fields
_MAY_CHANGE = ("version", "status", "player", "started_at", "assisted", "first_attempt", "rankable")
_ASSUMED = [field for field in _FIELDS if field.primary_key or field.name in _MAY_CHANGE]
# Written out, as the ORM takes longer to compose these two than the rest of a move takes.
_READ = "SELECT * FROM records_game WHERE id = %s AND player_id = %s"
_WRITE = f"""
    UPDATE records_game SET {{}}
    WHERE {" AND ".join(f"{field.column} = %s" for field in _ASSUMED)} AND (
        SELECT is_active AND (suspended_until IS NULL OR suspended_until <= %s)
        FROM accounts_user WHERE accounts_user.id = player_id
    )"""


def play_moves(
    *,
    player_id: int,
    game_id: str,
    version: int,
    moves: Sequence[str],
    known: Game | None = None,
    at: datetime | None = None,
) -> Game:
    """Apply a batch whole or not at all. One that the log already holds changes nothing.

    `known` is what the last call returned. It saves the read, and is used up. `at` is for a game
    that the server does not time.
    """
    now = at or timezone.now()
    if not 1 <= len(moves) <= MAX_BATCH:
        raise MalformedError("malformed", f"moves: A batch has 1 to {MAX_BATCH} commands.")
    commands = read_commands(moves)

    def is_next(game: Game) -> bool:
        return game.version == version and competition_of(game).may_play(game, now)

    known = known or next(iter(Game.objects.raw(_READ, [game_id, player_id])), None)
    with suppress(RefusedError):  # To say why, it takes a fresh read of the game and its player.
        if known and is_next(known) and _store(known, commands, now):
            return known
    while is_next(game := _load(game_id, player_id)):
        if _store(game, commands, now):
            return game
    if _is_retry(game, version, commands):
        return game
    if competition_of(game).may_play(game, now):
        detail = _("The game is at version %(version)s.") % {"version": game.version}
        raise ConflictError("stale_version", detail, game=game_json(game))
    raise ConflictError("game_over", _("This game is over."), game=game_json(game))


def advance(game: Game, commands: Sequence[Command], *, at: datetime) -> None:
    """Apply commands to an instance, in memory only."""
    if game.version + len(commands) > MAX_COMMANDS:
        detail = _("A game takes at most %(limit)s commands. Start a new one.")
        raise AgainstTheRulesError(
            "too_many_commands", detail % {"limit": number_text(MAX_COMMANDS)}
        )
    play, at_ms = game.as_play(), game.ms_at(at)
    for index, command in enumerate(commands):
        if command in _TAKEBACKS and not game.allow_undo:
            raise AgainstTheRulesError(
                "undo_forbidden", _("This game is played without undo or restart."), index=index
            )
        try:
            play = play.apply(command)
        except IllegalMoveError as refusal:
            raise AgainstTheRulesError(refusal.code, explained(refusal), index=index) from None

    game.version += len(commands)
    game.position, game.home = play.position.encode(), play.position.cards_home
    game.done, game.undone, game.moves = play.done.text, play.undone.text, play.moves
    game.undos += sum(command in _TAKEBACKS for command in commands)
    game.home_over_time = log.with_home(game.home_over_time, at_ms, game.home)
    game.log_tail += log.encode(commands, at_ms)
    if play.position.is_won:
        game.status, game.standing = Status.WON, Standing.PENDING
        game.ended_at, game.time_ms, game.due_at = at, at_ms, at
    if play.position.is_won or len(game.log_tail) > MAX_LOG_TAIL:
        game.log, game.log_tail = game.log + game.log_tail, ""


def _store(game: Game, commands: Sequence[Command], now: datetime) -> bool:
    """The one write. It locks nothing: of two batches at one version, it lets one through."""
    before = vars(game).copy()
    advance(game, commands, at=now)
    changed = [field for field in _FIELDS if vars(game)[field.attname] != before[field.attname]]
    values = [
        *(field.get_db_prep_save(vars(game)[field.attname], connection) for field in changed),
        *(field.get_db_prep_save(before[field.attname], connection) for field in _ASSUMED),
        connection.ops.adapt_datetimefield_value(timezone.now()),
    ]
    with connection.cursor() as cursor:
        cursor.execute(_WRITE.format(", ".join(f"{f.column} = %s" for f in changed)), values)
        if not cursor.rowcount:
            return False
    competition_of(game).game_moved(game)
    if game.due_at:
        transaction.on_commit(partial(finish, game))
    return True


def read_commands(moves: Sequence[str]) -> list[Command]:
    try:
        return [parse_command(move) for move in moves]
    except NotationError as error:
        raise MalformedError(error.code, explained(error)) from None


def _load(game_id: str, player_id: int) -> Game:
    """With its player, read afresh because a socket can outlive a ban."""
    try:
        game = Game.objects.select_related("player").get(pk=game_id, player=player_id)
    except Game.DoesNotExist:
        raise no_such_game() from None
    if not game.player.is_active or not may_see(game, game.player):
        raise no_such_game()
    refuse_if_suspended(game.player)
    return game


def _is_retry(game: Game, version: int, commands: Sequence[Command]) -> bool:
    if not 0 <= version <= game.version - len(commands):
        return False
    logged = game.entries()[version : version + len(commands)]
    return [entry.command for entry in logged] == [str(command) for command in commands]
