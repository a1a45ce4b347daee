from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import User
from games import engine
from games.records import log
from games.records.models import Game, Status
from games.records.services.advancing import advance
from games.records.services.announcing import announce
from games.records.services.ending import abandon
from games.records.signals import game_dealing, game_ended

NEW_GAMES = Limit("new games", "60/minute")


def new_game(
    *,
    player: User,
    deal: int | None,
    free_cells: int = engine.MAX_CELLS,
    layout: engine.Position | None = None,
    **terms: Any,
) -> Game:
    """An unsaved game, on a numbered deal or else on `layout`. `terms` are Game's own fields."""
    start = layout or engine.deal(deal or 0, free_cells)
    terms.setdefault("started_at", timezone.now())
    return Game(
        player=player,
        deal=deal,
        start=start.encode(),
        position=start.encode(),
        free_cells=len(start.cells),
        home=start.cards_home,
        **terms,
    )


def start_game(*, game: Game) -> Game:
    """Save a `new_game`. Its organiser calls this for a game with a window."""
    attempts = Game.objects.filter(player=game.player, deal=game.deal)
    game.first_attempt = game.deal is not None and not attempts.exists()
    game_dealing.send(sender=Game, game=game)
    game.save(force_insert=True)
    return game


@transaction.atomic
def start_solo_game(*, game: Game, commands: Sequence[engine.Command] = ()) -> Game:
    """Save a `new_game` in place of the player's running solo game, which is abandoned.

    A game that comes with `commands` already played is never ranked. If they win it, the running
    game is left alone.
    """
    NEW_GAMES.hit(game.player_id)
    if commands:
        advance(game, commands, at=game.started_at)
        game.log, game.rankable = log.encode(commands, at_ms=0), False
    # Two starts at once take turns on the player's row.
    User.objects.select_for_update(no_key=True).get(pk=game.player_id)
    if game.status == Status.WON:
        announce(game_ended, game)
    elif earlier := Game.objects.filter(player=game.player).running_solo().first():
        abandon(game=earlier)
    return start_game(game=game)
