"""What a player is told that giving up costs, and what their history shows afterwards."""

import pytest

from common.days import DAY, today
from games.leaderboards.models import Win
from games.records import services
from games.tournaments.daily import start_daily
from tests.support.players import client_for, make_user, play, start, win
from tests.support.races import Room

NO_LOSS = "Giving it up is no loss, but you cannot come back to it."


def cost_of(game):
    standing = client_for(game.player).get(f"/api/v1/games/{game.id}/standing/")
    return standing.json()["cost_of_giving_up"]


@pytest.mark.parametrize(
    ("terms", "cost"),
    [
        ({}, "Giving it up counts as a loss."),
        ({"picked": True}, "Giving it up counts as a loss and ends your winning streak of 1."),
        ({"picked": True, "free_cells": 2}, NO_LOSS),
        ({"rankable": False}, NO_LOSS),
        ({"rankable": False, "offline": True}, "Giving it up counts as a loss."),
        ({"deal": 11982}, NO_LOSS),
    ],
)
def test_the_cost_begins_with_the_first_move_and_ends_with_the_game(alice, terms, cost):
    win(alice, picked=True)
    game = start(alice, **terms)
    assert cost_of(game) == ""
    assert cost_of(play(game, ["1a"])) == cost
    services.abandon(game)
    assert cost_of(game) == ""


def test_an_unmoved_daily_costs_the_attempt_and_the_daily_streak(alice, daily):
    win(alice, deal=2)
    Win.objects.update(daily=today() - DAY)
    game, _ = start_daily(player=alice)
    assert cost_of(game) == (
        "Giving it up uses up your one attempt at today’s daily deal. "
        "That ends your 1-day daily streak."
    )


def test_a_race_forfeited_without_a_move_is_in_the_history_and_links_to_its_race(alice, bob):
    services.abandon(start(alice))
    room = Room(alice, bob).run(deal=1)
    room.do(alice, "forfeit")
    room.finish(bob)
    client, game, link = client_for(alice), room.game_of(alice), f'href="/races/{room.code}/"'

    history = client.get("/api/v1/players/alice/games/").json()["results"]
    assert [line["id"] for line in history] == [game.id]
    assert link in client.get("/players/alice/games/").text
    assert link in client_for(bob).get(game.get_absolute_url()).text


@pytest.mark.parametrize(("visibility", "is_shown"), [("public", True), ("link", False)])
def test_a_replay_shows_strangers_the_way_only_to_a_public_room(alice, bob, visibility, is_shown):
    room = Room(alice, bob, deal=1, visibility=visibility).run()
    assert room.code in client_for(alice).get(room.game_of(alice).get_absolute_url()).text
    room.finish(alice, bob)
    for stranger in (None, make_user("carol")):
        replay = client_for(stranger).get(room.game_of(alice).get_absolute_url())
        assert (replay.status_code, room.code in replay.text) == (200, is_shown)


def test_only_the_winner_gets_the_win_screen_at_the_results_address(alice, bob):
    address = f"{win(alice).get_absolute_url()}?result"
    assert "You won" in client_for(alice).get(address).text
    assert 'id="replay"' in client_for(bob).get(address).text
