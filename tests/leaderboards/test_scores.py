"""Streaks, wins and classic deals."""

from datetime import timedelta

import pytest

from games.leaderboards import services
from games.leaderboards.models import UnjudgedDeal
from games.records import services as records
from tests.leaderboards.support import get, lose, moderate, names, values
from tests.support.players import client_for, make_user, play, start, win

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")

IMPOSSIBLE_BEYOND_THE_FIRST_MILLION = 1_155_215


def streak(player):
    return tuple(get(f"players/{player.username}")["streak"].values())


def test_a_streak_counts_only_deals_that_the_site_picked(alice):
    win(alice, picked=True)
    win(alice, deal=2)
    lose(alice, deal=5)
    latest = win(alice, deal=5, picked=True)

    assert streak(alice) == (2, 2)
    assert get("leaderboards/streak")["results"][0]["game"] == latest.id


def test_walking_away_from_a_bad_game_is_a_loss_and_ends_the_streak(alice):
    win(alice, picked=True)
    win(alice, deal=2, picked=True)
    client = client_for(alice)
    game = client.post("/api/v1/games/", {}).json()
    moves = {"version": 0, "moves": ["1a", "undo"]}
    assert client.post(f"/api/v1/games/{game['id']}/moves/", moves).status_code == 200

    client.post("/api/v1/games/", {})

    stats = get("players/alice")
    assert (stats["played"], stats["won"]) == (3, 2)
    assert (values("streak"), values("best-streak")) == ({}, {"alice": 2})


def test_leaving_a_deal_without_a_move_costs_nothing(alice):
    win(alice, picked=True)
    records.abandon(start(alice, deal=2, picked=True))
    assert streak(alice) == (1, 1)
    assert get("players/alice")["played"] == 1


@pytest.mark.parametrize(
    ("deal", "is_a_loss"),
    [(11982, False), (IMPOSSIBLE_BEYOND_THE_FIRST_MILLION, False), (1_155_216, True)],
)
def test_giving_up_an_impossible_deal_is_no_loss(alice, deal, is_a_loss):
    win(alice, picked=True)
    lose(alice, deal, picked=True)
    services.forgive_impossible_deals()
    assert not UnjudgedDeal.objects.exists()
    assert streak(alice) == (0 if is_a_loss else 1, 1)
    assert get("players/alice")["played"] == 1 + is_a_loss


def test_a_win_with_help_cannot_save_a_streak(alice):
    win(alice, picked=True)
    win(alice, deal=2, picked=True, assisted=True)
    assert streak(alice) == (0, 1)
    assert values("wins") == {"alice": 1}


def test_races_and_games_with_fewer_cells_leave_a_streak_alone(alice):
    first = win(alice, picked=True)
    lose(alice, picked=True, kind="race", closes_at=first.ended_at + timedelta(hours=1))
    lose(alice, picked=True, free_cells=2)
    assert streak(alice) == (1, 1)


def test_voiding_and_restoring_repair_streaks_and_counts(alice):
    games = [win(alice, deal, picked=True) for deal in (1, 2, 5)]

    moderate(games[1], "voided")
    assert (streak(alice), values("wins"), values("classic")) == ((2, 2), *[{"alice": 2}] * 2)

    moderate(games[1], "counted")
    assert (streak(alice), values("wins"), values("classic")) == ((3, 3), *[{"alice": 3}] * 2)


def test_a_classic_deal_counts_once_and_in_the_period_of_its_first_win(alice, noon):
    win(alice)
    win(alice)
    noon.shift(timedelta(days=1))
    win(alice)
    win(alice, deal=2)

    periods = ("today", "week", "all")
    assert [values("wins", period=period)["alice"] for period in periods] == [2, 4, 4]
    assert [values("classic", period=period)["alice"] for period in periods] == [1, 2, 2]

    noon.shift(timedelta(days=7))
    assert [values("wins", period=period) for period in periods] == [{}, {}, {"alice": 4}]


def test_a_score_links_to_no_replay_that_is_still_private(alice, noon):
    public = win(alice)
    private = win(alice, private_until=public.ended_at + timedelta(hours=1))
    assert get("leaderboards/wins")["results"][0]["game"] is None
    assert private.id not in client_for().get("/leaderboards/wins/").text

    noon.shift(timedelta(hours=2))
    assert get("leaderboards/wins")["results"][0]["game"] == private.id


def test_guests_and_banned_players_are_on_no_board(alice, bob):
    guest = make_user("Guest-1", is_guest=True)
    for player in (alice, guest, bob):
        win(player, picked=True)
    play(start(alice), ["1a"])
    alice.is_active = False
    alice.save()

    for board in ("streak", "best-streak", "wins", "classic"):
        assert names(board) == ["bob"]
        assert get(f"leaderboards/{board}", guest)["me"]["rank"] == 1
