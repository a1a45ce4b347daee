from datetime import timedelta

import pytest
from django.utils import timezone

from games.analysis import pool
from games.analysis.models import HintLine
from tests.analysis.samples import LOSING_LINE, post
from tests.support.players import client_for, play, start, win


@pytest.mark.parametrize(
    "terms", [{"deal": 617}, {"deal": 1, "autoplay": False}, {"deal": 5, "free_cells": 1}]
)
def test_following_hints_wins_and_never_loops(alice, terms, commit_hooks):
    client, game, seen = client_for(alice), start(alice, **terms), set()
    while game.status == "playing":
        assert game.position not in seen
        seen.add(game.position)
        hint = post(client, f"games/{game.id}/hint/").json()
        assert (hint["verdict"], hint["version"]) == ("winnable", game.version)
        game = play(game, [hint["move"]])
    assert (game.status, game.assisted) == ("won", True)
    assert not HintLine.objects.exists()


def test_hints_find_a_new_line_when_the_player_leaves_theirs(alice):
    client, game = client_for(alice), start(alice, 2)
    post(client, f"games/{game.id}/hint/")
    game = play(game, ["1d", "2b", "1d"])
    hint = post(client, f"games/{game.id}/hint/").json()
    game = play(game, [hint["move"]])
    assert post(client, f"games/{game.id}/verdict/").json()["verdict"] == "winnable"


def test_a_lost_game_has_no_hint_and_a_way_back(alice):
    client, game = client_for(alice), play(start(alice, 4), ["1a", "undo", *LOSING_LINE])
    hint = post(client, f"games/{game.id}/hint/").json()
    assert (hint["verdict"], hint["move"]) == ("lost", None)
    verdict = post(client, f"games/{game.id}/verdict/").json()
    assert (verdict["verdict"], verdict["undos"]) == ("lost", 3)
    play(game, ["undo"] * 3)
    verdict = post(client, f"games/{game.id}/verdict/").json()
    assert (verdict["verdict"], verdict["undos"]) == ("winnable", 0)


def test_an_impossible_deal_has_no_way_back(alice):
    game = play(start(alice, 11982), ["1a"])
    verdict = post(client_for(alice), f"games/{game.id}/verdict/").json()
    assert (verdict["verdict"], verdict["undos"]) == ("lost", None)


def test_a_search_that_runs_out_of_budget_says_unknown_never_lost(alice, monkeypatch):
    monkeypatch.setattr(pool, "BUDGET", 50)
    client, game = client_for(alice), start(alice, 11982)
    assert post(client, f"games/{game.id}/hint/").json()["verdict"] == "unknown"
    assert post(client, f"games/{game.id}/verdict/").json()["verdict"] == "unknown"
    assert post(client, "analysis/", deal=11982, cells=3).json()["verdict"] == "unknown"
    review = post(client, "analysis/review/", deal=11982, solution="1a").json()
    assert (review["verdict"], review["losing_move"]) == ("unknown", None)


@pytest.mark.parametrize("kind", ["hint", "verdict"])
def test_only_the_player_of_a_running_solo_game_is_helped(alice, bob, kind):
    won, game = win(alice, 2), start(alice)
    closes_at = timezone.now() + timedelta(minutes=5)
    racing = start(alice, 5, kind="race", closes_at=closes_at)

    assert post(client_for(), f"games/{game.id}/{kind}/").status_code == 403
    assert post(client_for(bob), f"games/{game.id}/{kind}/").status_code == 404
    assert post(client_for(alice), f"games/{won.id}/{kind}/").json()["code"] == "game_over"
    assert post(client_for(alice), f"games/{racing.id}/{kind}/").json()["code"] == "help_withheld"
    assert not alice.games.filter(assisted=True).exists()
