"""A game worth keeping ends only by winning, by its clock, or by its player's choice."""

import pytest

from common.days import today
from games.records.models import Game
from games.tournaments.daily import start_daily
from games.tournaments.models import Daily
from tests.leaderboards.support import get, values
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start, win

DEALING = {
    "games/": {"deal": 2},
    "games/winnable/": {},
    "imports/": {"deal": 5, "solution": "2h"},
    "daily/": {},
}


def sign_in_after(user, moves):
    """On another device, as a guest with a game."""
    device = client_for()
    game = Game.objects.get(pk=device.post("/api/v1/games/", {"deal": 2}).json()["id"])
    if moves:
        play(game, moves)
    device.force_login(user)
    game.refresh_from_db()
    return device, game


def running(player):
    return list(Game.objects.filter(player=player).running_solo())


def test_an_untouched_game_on_another_device_costs_neither_the_game_nor_the_streak(alice):
    win(alice, picked=True)
    game = play(start(alice, picked=True), WINNING_LINES[1][:3])
    sign_in_after(alice, [])
    assert running(alice) == [game]
    assert (values("streak"), get("players/alice")["played"]) == ({"alice": 1}, 1)


def test_an_untouched_daily_outlasts_signing_in(alice):
    attempt, _ = start_daily(player=alice)
    _, guests = sign_in_after(alice, ["1a"])
    assert running(alice) == [attempt, guests]


def test_where_both_games_have_moves_both_can_be_won(alice):
    own = play(start(alice), WINNING_LINES[1][:3])
    device, guests = sign_in_after(alice, WINNING_LINES[2][:3])
    assert device.get("/api/v1/games/current/").json()["game"]["id"] == own.id

    play(own, WINNING_LINES[1][3:])
    assert device.get("/api/v1/games/current/").json()["game"]["id"] == guests.id
    device.post("/api/v1/games/", {"deal": 5})
    guests.refresh_from_db()
    assert play(guests, WINNING_LINES[2][3:]).status == "won"
    assert values("wins") == {"alice": 2}


@pytest.mark.parametrize("route", DEALING)
def test_dealing_with_give_up_ends_only_what_it_names(alice, route):
    client, game = client_for(alice), play(start(alice), ["1a"])

    def deal(*give_up):
        return client.post(f"/api/v1/{route}", DEALING[route] | {"give_up": give_up})

    for refused in (deal(), deal("anothergame")):
        assert (refused.status_code, refused.json()["code"]) == (409, "game_in_progress")
        assert refused.json()["game"]["id"] == game.id
    assert list(Game.objects.all()) == running(alice) == [game]
    assert [deal(game.id).json()["id"]] == [each.id for each in running(alice)]


def test_an_untouched_game_needs_no_naming(alice):
    start(alice)
    assert client_for(alice).post("/api/v1/games/", {"give_up": []}).status_code == 201


@pytest.mark.parametrize("give_up", ["abc", [None], [["abc"]], ["\0"], ["abc"] * 11])
def test_a_bad_list_is_a_400(alice, give_up):
    answer = client_for(alice).post("/api/v1/games/", {"give_up": give_up})
    assert (answer.status_code, answer.json()["detail"][:7]) == (400, "give_up")


def test_a_second_attempt_at_the_daily_is_no_loss(alice):
    Daily.objects.create(day=today(), deal=617)
    device = client_for()
    second = play(Game.objects.get(pk=device.post("/api/v1/daily/").json()["id"]), ["1a"])
    play(start_daily(player=alice)[0], WINNING_LINES[617])
    device.force_login(alice)
    assert "no loss" in get(f"games/{second.id}/standing", alice)["cost_of_giving_up"]
    device.post("/api/v1/games/", {"give_up": [second.id]})
    assert (get("players/alice")["win_rate"], values("streak")) == (1, {"alice": 1})
