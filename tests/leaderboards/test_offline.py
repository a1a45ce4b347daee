"""Games played offline count for their player, and on no board."""

import pytest

from games.analysis.models import DealFacts
from games.leaderboards import services
from games.leaderboards.models import Win
from tests.leaderboards.support import get, moderate, offline, values
from tests.support.players import client_for, win
from tests.support.rebuilding import assert_equal_to_a_rebuild

pytestmark = pytest.mark.usefixtures("commit_hooks", "noon")


def test_they_count_as_played_but_in_no_time_streak_or_board(alice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(services, "recount", lambda **_: pytest.fail("a recount"))
        win(alice, 1, seconds=100, picked=True)
        offline(alice, 2, days_ago=0, moves=["1a"])
        offline(alice, 617, days_ago=9)
        services.count_on_the_boards(offline(alice, 5, days_ago=3))
        win(alice, 1, seconds=200, picked=True)

    stats = get("players/alice")
    assert (stats["played"], stats["won"], stats["win_rate"]) == (5, 4, 0.8)
    assert stats["offline"] == {"played": 3, "won": 2}
    assert (stats["time_ms"]["best"], stats["streak"]) == (100_000, {"current": 2, "best": 2})
    assert (values("wins"), values("classic")) == ({"alice": 2}, {"alice": 1})
    assert Win.objects.count() == 2
    page = client_for().get("/players/alice/").text
    assert "Offline: 2 won of 3" in page
    assert "5 games in the past year" in page
    assert_equal_to_a_rebuild()


def test_only_the_players_own_map_shows_them(alice, bob):
    offline(alice, 2)
    assert get("players/alice", alice)["offline_deals"] == [2]
    assert get("players/alice", bob)["offline_deals"] == []
    assert "2, won offline" in client_for(alice).get("/players/alice/deals/1/").text
    assert "won offline" not in client_for(bob).get("/players/alice/deals/1/").text


def test_the_history_and_the_standing_mark_them(alice):
    game, _ = offline(alice), win(alice, 2)
    lines = get("players/alice/games")["results"]
    assert [(line["offline"], line["note"]) for line in lines] == [(False, ""), (True, "offline")]
    assert client_for().get("/players/alice/games/").text.count(">Offline<") == 1
    rows = client_for().get("/players/alice/games.csv").getvalue().decode().splitlines()
    assert [row.rsplit(",", 1)[1] for row in rows] == ["offline", "False", "True"]
    standing = get(f"games/{game.id}/standing", alice)
    assert (standing["state"], standing["places"], standing["streak"]) == ("offline", [], None)


def test_what_would_not_count_online_does_not_count_offline(alice):
    moderate(offline(alice), "voided")
    assert "0 games in the past year" in client_for().get("/players/alice/").text
    DealFacts.objects.create(deal=2_000_000, verdict="lost")
    for terms in ({"deal": 11982}, {"deal": 2_000_000}, {"free_cells": 2}):
        offline(alice, moves=["1a"], **terms)
    stats = get("players/alice", alice)
    assert (stats["played"], stats["offline_deals"]) == (0, [])
