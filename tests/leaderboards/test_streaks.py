"""A streak for each difficulty."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.analysis.models import DealFacts
from games.leaderboards import streaks
from tests.leaderboards.support import get, lose, moderate, offline
from tests.support.players import win

pytestmark = pytest.mark.usefixtures("commit_hooks")
EASY, HARD = 1, 2


def rate(deal, cells):
    DealFacts.objects.create(deal=deal, verdict="winnable", fewest_cells=cells)


def shown():
    stats = get("players/alice")
    levels = stats["difficulty_streaks"].items()
    found = {level: (each["current"], each["best"]) for level, each in levels if each["best"]}
    return found, stats["awaiting_difficulty"]


def test_a_loss_ends_only_its_own_difficultys_streak_until_it_is_voided(alice):
    rate(EASY, 0)
    rate(HARD, 3)
    for deal in (EASY, HARD, HARD):
        win(alice, deal, picked=True)
    loss = lose(alice, HARD, picked=True)
    lose(alice, EASY)
    offline(alice, EASY, days_ago=0, moves=["1a"])
    last = win(alice, HARD, picked=True)
    assert shown() == ({"easy": (1, 1), "hard": (1, 2)}, 0)
    streak = get(f"games/{last.id}/standing", alice)["difficulty_streak"]
    assert streak == {"difficulty": "hard", "label": "Hard", "current": 1, "best": 2}

    moderate(loss, "voided")
    win(alice, EASY, picked=True, assisted=True)
    assert shown() == ({"easy": (0, 1), "hard": (3, 3)}, 0)


def test_a_secret_deal_says_nothing_of_its_difficulty(alice):
    rate(HARD, 3)
    game = win(alice, HARD, picked=True, private_until=timezone.now() + timedelta(hours=1))
    assert shown() == ({}, 1)
    assert get(f"games/{game.id}/standing", alice)["difficulty_streak"] is None


def test_an_old_loss_flatters_no_streak_while_it_waits_to_be_rated(alice, noon, monkeypatch):
    rate(EASY, 1)
    win(alice, EASY, picked=True)
    lose(alice, HARD, picked=True)
    win(alice, EASY, picked=True)
    assert shown() == ({"easy": (2, 2)}, 1)
    noon.shift(timedelta(days=400))
    assert shown() == ({"easy": (1, 1)}, 1)

    monkeypatch.setattr(streaks, "facts_of", lambda deal: rate(deal, 3))
    monkeypatch.setattr(streaks._Sweep, "rests_until", None)
    streaks.rate_older_streak_deals()
    assert shown() == ({"easy": (2, 2)}, 0)
