"""Storing a game that was dealt and played without the server.

Its browser sends the whole log, perhaps many times. From then on it is a game like any other,
except that it is never ranked.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.errors import AgainstTheRulesError, ConflictError
from games.records.log import Entry
from games.records.models import MILLISECOND, Game, Status
from games.records.services.dealing import new_game, start_games
from games.records.services.ending import abandon, finish
from games.records.services.playing import MAX_BATCH, advance, play_moves, read_commands

OFFLINE_GAMES = Limit("offline games", "600/minute", gettext_lazy("Too many offline games."))
MAX_RUNNING = 5
"""One for each of a player's devices. A further one ends the oldest."""
MAX_AGE = timedelta(days=3650)


def store_offline_game(
    *,
    player: User,
    id: str,  # noqa: A002
    deal: int,
    free_cells: int,
    autoplay: bool,
    elapsed_ms: int,
    entries: Sequence[Entry],
    abandoned: bool,
) -> tuple[Game, bool]:
    """The game, and whether it is new. `elapsed_ms` is the time since its deal, on the device."""
    OFFLINE_GAMES.hit(player.pk)
    entries = _in_order(entries)
    age = max(min(elapsed_ms, MAX_AGE // MILLISECOND), entries[-1].at_ms if entries else 0)
    sent = new_game(
        player=player,
        id=id,
        deal=deal,
        free_cells=free_cells,
        autoplay=autoplay,
        started_at=timezone.now() - age * MILLISECOND,
        offline=True,
        rankable=False,
    )
    _play(sent, entries)
    if abandoned and sent.status == Status.PLAYING:
        sent.status, sent.log, sent.log_tail = Status.ABANDONED, sent.log + sent.log_tail, ""
        sent.ended_at = sent.started_at + (entries[-1].at_ms if entries else 0) * MILLISECOND
    if not Game.objects.filter(pk=id).exists() and _insert(sent):
        return sent, True
    return _caught_up(Game.objects.select_related("player").get(pk=id), sent), False


def _in_order(entries: Sequence[Entry]) -> list[Entry]:
    """A device's clock can be put back in the middle of a game."""
    ordered, latest = [], 0
    for command, at_ms in entries:
        latest = min(max(latest, at_ms), MAX_AGE // MILLISECOND)
        ordered.append(Entry(command, latest))
    return ordered


def _play(game: Game, entries: Sequence[Entry]) -> None:
    for at_ms, batch in groupby(entries, key=lambda entry: entry.at_ms):
        commands = read_commands([entry.command for entry in batch])
        try:
            advance(game, commands, at=game.started_at + at_ms * MILLISECOND)
        except AgainstTheRulesError as refusal:
            refusal.extra["index"] += game.version
            raise


def _insert(game: Game) -> bool:
    """It ends no game that the server dealt, and sets none aside: that would save a streak."""
    try:
        with transaction.atomic():
            lock_players(game.player_id)
            if game.status == Status.PLAYING:
                running = list(game.player.games.running_solo().order_by("-started_at"))
                game.set_aside = any(not other.set_aside for other in running)
                abandon(*[other for other in running if other.offline][MAX_RUNNING - 1 :])
            else:
                game.due_at = timezone.now()
                transaction.on_commit(lambda: finish(game))
            start_games(game)
    except IntegrityError:  # Another tab was quicker.
        return False
    return True


def _caught_up(stored: Game, sent: Game) -> Game:
    """The answer to an earlier sending may have been lost, and play gone on since."""
    ours, theirs = stored.entries(), sent.entries()
    terms = ("player_id", "start", "autoplay", "offline")
    if any(getattr(stored, name) != getattr(sent, name) for name in terms) or any(
        kept.command != new.command for kept, new in zip(ours, theirs, strict=False)
    ):
        raise ConflictError("another_game", _("A different game has that id."))
    for version in range(len(ours), len(theirs), MAX_BATCH):
        batch = theirs[version : version + MAX_BATCH]
        stored = play_moves(
            player_id=stored.player_id,
            game_id=stored.pk,
            version=version,
            moves=[entry.command for entry in batch],
            at=min(timezone.now(), stored.started_at + batch[-1].at_ms * MILLISECOND),
        )
    if sent.status == Status.ABANDONED and stored.version == sent.version and abandon(stored):
        stored.refresh_from_db()
    return stored
