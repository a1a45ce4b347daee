"""Players, and games that they really played."""

from datetime import timedelta

import time_machine
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from games.leaderboards.services import recount
from games.records import services
from tests.support.lines import WINNING_LINES

PASSWORD = "four cells and a prayer"


def make_user(username, **fields):
    return User.objects.create_user(username, password=PASSWORD, **fields)


def client_for(user=None):
    """An in-process API client: a visitor, or that user."""
    client = APIClient()
    if user:
        client.force_login(user)
    return client


def start(player, deal=1, **terms):
    return services.start_solo_game(game=services.new_game(player=player, deal=deal, **terms))


def play(game, moves):
    return services.play_moves(
        player_id=game.player_id, game_id=game.id, version=game.version, moves=moves
    )


def win(player, deal=1, seconds=90, standing=None, **terms):
    """A game won just now, in exactly that time, and perhaps held or voided since."""
    now = timezone.now()
    game = start(player, deal, started_at=now - timedelta(seconds=seconds), **terms)
    with time_machine.travel(now, tick=False):
        game = play(game, WINNING_LINES[deal])
    if standing:
        game.standing = standing
        game.save(update_fields=["standing"])
        recount(player_id=player.pk)
    return game
