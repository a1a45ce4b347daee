"""Where puzzles come from: the file that ships with the site, and mining in the background."""

import json
import logging
import secrets
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from accounts.locks import lock_players
from common.errors import ForbiddenError
from games.analysis.help import refuse_if_withheld
from games.analysis.matching import Cards
from games.analysis.searches import process
from games.engine import MAX_CELLS
from games.learning.models import Dig, Kind, Puzzle
from games.learning.searches.mining import from_a_game, from_shuffles
from games.learning.searches.proving import Find, Proof
from games.records.models import Game, Status

logger = logging.getLogger(__name__)

SHIPPED = Path(__file__).parent.parent / "puzzles.jsonl"
"""Written by `freecell mine_puzzles`."""

MOST_OF_A_KIND = 10_000
MISTAKES_KEPT = 50
DIGS_A_TURN = 20
SHUFFLES_A_DIG = 40
TURN_S = 15
"""No dig begins later than this into a turn."""
WHILE_SECRET = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=7)
"""Games that a busy site has not come to by then are dropped."""


@cache
def shipped() -> list[Find]:
    return [Find(**json.loads(line)) for line in SHIPPED.read_text().splitlines()]


def stock_up() -> None:
    """On first use rather than in a migration, so that a release can bring new ones."""
    if not Puzzle.objects.filter(pk=shipped()[-1].name()).exists():
        _store(shipped())


def ask_for_more(kind: str) -> None:
    """Some player is about to run out."""
    if settings.FREECELL_PUZZLE_MINING:
        Dig.objects.bulk_create([Dig(kind=kind)], ignore_conflicts=True)


def note_a_lost_game(game: Game) -> None:
    """A step of a game's ending. A win may hold a losing move too, which was undone."""
    may_have_lost = game.undos or (game.status == Status.ABANDONED and game.moves >= 3)
    is_played_here = game.rankable and game.free_cells == MAX_CELLS
    if settings.FREECELL_PUZZLE_MINING and may_have_lost and is_played_here:
        Dig.objects.bulk_create([Dig(game=game)], ignore_conflicts=True)


def mine_puzzles() -> None:
    """With nothing to dig for, this is one read of an index."""
    now = timezone.now()
    due = Dig.objects.filter(due_at__lte=now).select_related("game__player")
    if not settings.FREECELL_PUZZLE_MINING or not (digs := list(due.order_by("due_at")[:100])):
        return
    due.filter(due_at__lt=now - GIVEN_UP_AFTER).delete()
    digs = [dig for dig in digs if not _put_off_while_secret(dig)][:DIGS_A_TURN]
    until = time.monotonic() + TURN_S
    with _miner() as miner:
        for dig in digs:
            # Deleting the row claims it. A dig that fails is not tried again.
            if time.monotonic() < until and Dig.objects.filter(pk=dig.pk).delete()[0]:
                _dig(dig, miner)


def _dig(dig: Dig, miner: Executor) -> None:
    seed = secrets.randbits(64)
    if game := dig.game:
        commands = [entry.command for entry in game.entries()]
        _let_go_of_the_database()
        finds = miner.submit(from_a_game, game.start, game.autoplay, commands, seed).result()
        _keep_from(game, finds)
    elif dig.kind and _has_room(dig.kind):
        _let_go_of_the_database()
        _store(miner.submit(from_shuffles, dig.kind, range(seed, seed + SHUFFLES_A_DIG)).result())


@transaction.atomic
def _keep_from(game: Game, finds: list[Find]) -> None:
    (player,) = lock_players(game.player_id)
    for find in finds:
        if find.kind == Kind.MISTAKE and not player.deleted_at:
            _store([find], deal=game.deal, game=game)
            newest = Puzzle.objects.mistakes_of(player).order_by("-game__ended_at")
            Puzzle.objects.filter(pk__in=newest.values("pk")[MISTAKES_KEPT:]).delete()
        elif find.kind == Kind.SAVE and game.deal and _has_room(find.kind):
            # Without its winning lines, so that it hands nobody a way to win the deal.
            proof: Proof = {**find.proof, "answers": dict.fromkeys(find.proof["answers"], "")}
            _store([replace(find, proof=proof)], deal=game.deal)


def _put_off_while_secret(dig: Dig) -> bool:
    if dig.game is None or not (dig.game.is_private or _is_withheld(dig.game)):
        return False
    Dig.objects.filter(pk=dig.pk).update(due_at=_next_look(dig.game))
    return True


def _is_withheld(game: Game) -> bool:
    try:
        refuse_if_withheld(Cards.of_game(game), game.player)
    except ForbiddenError:
        return True
    return False


def _next_look(game: Game) -> datetime:
    """A race or a tournament may end well before its limit."""
    now = timezone.now()
    waited = now - (game.ended_at or now)
    return now + min(waited, WHILE_SECRET)


@contextmanager
def _miner() -> Iterator[Executor]:
    """A process of its own, at the lowest priority, so that no hint ever waits behind a dig."""
    context = get_context("spawn")
    pulse = context.RawValue(process.Pulse, 0, 0)
    try:
        with ProcessPoolExecutor(1, context, process.prepare_to_idle, (pulse,)) as miner:
            yield miner
    except BrokenProcessPool:  # As when the server stops.
        logger.warning("The process that mines puzzles was stopped.")


def _let_go_of_the_database() -> None:
    if not connection.in_atomic_block:
        connection.close()


def _has_room(kind: str) -> bool:
    return Puzzle.objects.filter(kind=kind).count() < MOST_OF_A_KIND


def _store(finds: Iterable[Find], deal: int | None = None, game: Game | None = None) -> None:
    salt = game.pk if game else ""
    rows = (Puzzle(id=find.name(salt), deal=deal, game=game, **vars(find)) for find in finds)
    Puzzle.objects.bulk_create(rows, ignore_conflicts=True)
