"""Playing a batch of commands. REST and the race socket both end up here."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.api.access import refuse_if_suspended
from common.errors import ConflictError
from games.engine import Command
from games.records.lookups import no_such_game
from games.records.models import Game, Status
from games.records.serializers import game_json
from games.records.services import shortcut
from games.records.services.advancing import advance, extend_log, is_open, read_batch
from games.records.services.announcing import announce
from games.records.signals import game_ended, game_progressed

_ADVANCED_FIELDS = (*shortcut.FIELDS, "status", "ended_at", "time_ms")


def play_moves(*, player_id: int, game_id: str, version: int, moves: Sequence[str]) -> Game:
    """Apply a batch whole or not at all. One that the log already holds changes nothing."""
    received_at = timezone.now()
    commands = read_batch(moves)
    turn = shortcut.rehearse(shortcut.read(game_id, player_id), version=version, moves=moves)
    if turn and shortcut.store([turn]) == [True]:
        return turn.game

    game = _load(game_id, player_id)
    if game.version == version and is_open(game, received_at):
        advance(game, commands, at=received_at)
        if _store(game, version, extend_log(game, commands, at=received_at)):
            announce(game_progressed, game)
            if game.status == Status.WON:
                announce(game_ended, game)
            return game
        game = _load(game_id, player_id)
    if _is_retry(game, version, commands):
        return game
    raise _conflict(game, received_at)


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


def _store(game: Game, version: int, for_log: str) -> bool:
    """Of two batches at one version, the database lets exactly one through."""
    unchanged = Game.objects.filter(pk=game.pk, version=version, status=Status.PLAYING)
    fields = {name: getattr(game, name) for name in _ADVANCED_FIELDS}
    if for_log:
        fields["log"] = Concat("log", Value(for_log), output_field=Game._meta.get_field("log"))
    return bool(unchanged.update(**fields))


def _is_retry(game: Game, version: int, commands: Sequence[Command]) -> bool:
    if not 0 <= version <= game.version - len(commands):
        return False
    entries = Game.objects.only("log", "log_tail").get(pk=game.pk).entries()
    logged = entries[version : version + len(commands)]
    return [entry.command for entry in logged] == [str(command) for command in commands]


def _conflict(game: Game, now: datetime) -> ConflictError:
    if is_open(game, now):
        code, detail = "stale_version", f"The game is at version {game.version}."
    else:
        code, detail = "game_over", "This game is over."
    return ConflictError(code, detail, game=game_json(game))
