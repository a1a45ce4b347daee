from datetime import timedelta

import pytest
from django.utils import timezone

from tests.leaderboards.support import get, lose, win_daily
from tests.support.players import client_for, make_user, win

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")


def standing(game):
    return get(f"games/{game.id}/standing", game.player)


def places(game):
    return [(each["by"], each["rank"], each["is_this_game"]) for each in standing(game)["places"]]


def test_a_win_tells_its_ranks_and_whether_it_is_the_players_best(alice, bob):
    win(bob, seconds=100)
    best = win(alice, seconds=50, picked=True)
    assert places(best) == [("time", 1, True), ("moves", 2, True)]
    assert (standing(best)["state"], standing(best)["streak"]) == ("ranked", 1)

    slower = win(alice, seconds=200)
    assert places(slower) == [("time", 1, False), ("moves", 2, False)]
    assert standing(slower)["streak"] is None


@pytest.mark.parametrize(("flag", "state"), [("is_guest", "guest"), ("is_barred", "barred")])
def test_a_player_who_is_not_listed_sees_where_they_would_stand(bob, flag, state):
    win(bob, seconds=100)
    game = win(make_user("carol", **{flag: True}), seconds=150)
    assert standing(game)["state"] == state
    assert places(game)[0] == ("time", 2, True)


@pytest.mark.parametrize(
    ("terms", "state", "reason"),
    [
        ({"assisted": True}, "assisted", "help"),
        ({"standing": "held"}, "held", "awaits a moderator’s review"),
        ({"standing": "voided"}, "voided", "voided"),
        ({"rankable": False}, "unranked", "imported"),
    ],
)
def test_a_result_that_is_left_out_says_why(alice, terms, state, reason):
    answer = standing(win(alice, **terms))
    assert (answer["state"], answer["places"]) == (state, [])
    assert reason in answer["detail"]


def test_a_win_in_a_running_race_names_no_deal(alice):
    ends = timezone.now() + timedelta(hours=1)
    answer = standing(
        win(alice, 617, kind="race", closes_at=ends, private_until=ends, secret_deal=True)
    )
    assert (answer["state"], answer["places"]) == ("private", [])
    assert "when the race is over" in answer["detail"]


def test_a_daily_stands_on_the_days_board(alice, daily):
    answer = standing(win_daily(alice))
    assert answer["places"][0]["url"] == "/daily/2027-03-10/?by=time"
    assert answer["share_text"].startswith("♠ FreeCell daily")


def test_a_standing_is_for_the_games_own_player(alice, bob):
    game = lose(alice)
    assert standing(game)["state"] == "unranked"
    assert client_for(bob).get(f"/api/v1/games/{game.id}/standing/").status_code == 404
