import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError
from games import engine
from games.records.models import Game
from games.records.payloads import game_json
from games.records.services.ending import abandon, finish
from games.records.services.playing import advance

NEW_GAMES = Limit("new games", "60/minute", gettext_lazy("Too many new games."))
POOLS = {"classic": engine.CLASSIC_DEALS, "all": engine.ALL_DEALS}

STEPS: list[Callable[[Sequence[Game]], None]] = []
"""What marks new games before they are saved. Listed in `freecell_site.steps`."""


def pick_deal(deals: range) -> int:
    """A deal that nobody can predict, and none of the first million's impossible eight."""
    while (number := secrets.choice(deals)) in engine.IMPOSSIBLE_XP_DEALS:
        pass
    return number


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
        home_over_time=[[0, start.cards_home]],
        **terms,
    )


def start_games(*games: Game) -> None:
    """Save `new_game`s that are all on one deal. Lock their players first."""
    deal = games[0].deal
    attempts = Game.objects.filter(deal=deal, player__in=[game.player_id for game in games])
    tried = set(attempts.values_list("player", flat=True)) if deal else set()
    for game in games:
        game.first_attempt = deal is not None and game.player_id not in tried
    for step in STEPS:
        step(games)
    Game.objects.bulk_create(games)


def start_solo_game(
    *, game: Game, commands: Sequence[engine.Command] = (), give_up: Collection[str] | None = None
) -> Game:
    """Save a `new_game` in place of the player's running solo game, which is abandoned.

    A game that comes with `commands` already played is never ranked. If they win it, the running
    game is left alone. With `give_up`, a game worth keeping ends only if its id is listed there.
    """
    NEW_GAMES.hit(game.player_id)
    if commands:
        advance(game, commands, at=game.started_at)
        game.rankable = False
    with transaction.atomic():
        lock_players(game.player_id)
        if game.due_at:
            transaction.on_commit(lambda: finish(game))
        else:
            _make_way(game.player, give_up)
        start_games(game)
    return game


def _make_way(player: User, give_up: Collection[str] | None) -> None:
    # Locked, so that no first move comes between the look and the end.
    running = Game.objects.filter(player=player).running_solo().select_for_update(no_key=True)
    ending = [
        game for game in running if game.offline or not game.set_aside or game.pk in (give_up or ())
    ]
    for game in ending:
        if give_up is not None and game.pk not in give_up and game.is_worth_keeping:
            detail = _("You have a game in progress. Finish it or give it up first.")
            raise ConflictError("game_in_progress", detail, game=game_json(game))
    abandon(*ending)
