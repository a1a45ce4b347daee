from datetime import timedelta

from django.utils import timezone

from games.engine import parse_command
from games.leaderboards import services
from games.races import ratings
from games.races.models import Rating
from games.records import services as records
from games.records.models import Game
from games.records.services.ending import finish
from games.records.services.playing import advance
from games.tournaments.daily import start_daily
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start


def get(path, viewer=None, **query):
    response = client_for(viewer).get(f"/api/v1/{path}/", query)
    assert response.status_code == 200, response.json()
    return response.json()


def names(board, viewer=None, **query):
    return [row["username"] for row in get(f"leaderboards/{board}", viewer, **query)["results"]]


def values(board, **query):
    return {
        row["username"]: row["value"] for row in get(f"leaderboards/{board}", **query)["results"]
    }


def lose(player, deal=1, **terms):
    game = play(start(player, deal, **terms), ["1a"])
    records.abandon(game)
    game.refresh_from_db()
    return game


def offline(player, deal=1, *, days_ago=1, moves=None, **terms):
    """As an upload stores one: won, or with `moves` given up."""
    at = timezone.now() - timedelta(days=days_ago)
    game = records.new_game(
        player=player, deal=deal, started_at=at, offline=True, rankable=False, **terms
    )
    commands = [parse_command(move) for move in moves or WINNING_LINES[deal]]
    advance(game, commands, at=at + timedelta(seconds=1))
    if moves:
        game.status, game.ended_at, game.due_at = "abandoned", at, at
    game.save()
    finish(game)
    return game


def win_daily(player):
    game, _ = start_daily(player=player)
    return play(game, WINNING_LINES[game.deal])


def moderate(game, standing):
    Game.objects.filter(pk=game.pk).update(standing=standing)
    services.recount(player_id=game.player_id)


def rate(player, *state):
    rating = Rating(player=player)
    rating.become(*state)
    ratings.save([rating])
