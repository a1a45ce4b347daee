"""The derived rows say what the games say, however they came about."""

import random
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.leaderboards.models import Score, Win
from games.records.models import Game
from games.tournaments.daily import start_daily
from tests.leaderboards.support import get, lose, moderate, values
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, make_user, play, start, win
from tests.support.threads import at_once


def derived():
    scores = Score.objects.values_list("player", "board", "value", "achieved_at", "game", "listed")
    return set(scores), set(Win.objects.values_list())


def test_counting_game_by_game_matches_a_rebuild(alice, commit_hooks, noon):
    chance = random.Random(617)
    guest = make_user("Guest-1", is_guest=True)
    for _ in range(40):
        noon.shift(timedelta(hours=chance.choice([0, 0, 7])))
        finish = chance.choice([win, win, win, lose])
        terms = {"picked": chance.random() < 0.8, "assisted": chance.random() < 0.15}
        game = finish(chance.choice([alice, guest]), chance.choice([1, 2, 5]), **terms)
        if chance.random() < 0.1:
            moderate(game, chance.choice(["held", "voided"]))
    for player in (alice, guest):
        win(player, picked=True)
    counted = derived()

    for model in (Win, Score):
        model.objects.all().delete()
    call_command("rebuild_boards")

    assert derived() == counted
    listed = Win.objects.filter(listed=True).values_list("game", flat=True)
    assert set(listed) == set(Game.objects.ranked().values_list("pk", flat=True)) != set()


def test_a_guests_results_join_the_account_on_signing_in(alice, commit_hooks, django_user_model):
    win(alice, picked=True)
    browser = client_for()
    browser.post("/api/v1/games/", {})
    guest = django_user_model.objects.get(is_guest=True)
    win(guest, deal=2, picked=True)

    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD}, format="multipart")

    assert values("streak") == values("classic") == {"alice": 2}
    assert not Win.objects.filter(player=guest).exists()


def test_games_that_end_at_once_are_each_counted_once(postgres):
    player = make_user("alice")
    closes_at = timezone.now() + timedelta(hours=1)
    games = [start(player, deal, kind="race", closes_at=closes_at) for deal in (1, 2, 5, 617)]

    at_once(*(partial(play, game, WINNING_LINES[game.deal]) for game in games))

    assert values("wins") == values("classic") == {"alice": len(games)}


@pytest.mark.usefixtures("postgres", "noon")
def test_simultaneous_starts_draw_one_deal_and_one_attempt_each(monkeypatch):
    draws = iter(range(1, 100))
    monkeypatch.setattr("games.tournaments.daily.pick_winnable_deal", lambda: next(draws))
    players = [make_user("alice"), make_user("bob")]

    at_once(*(partial(start_daily, player=player) for player in players * 3))

    first, second = Game.objects.all()
    assert first.deal == second.deal
    assert get("daily", players[0])["attempt"] == "playing"
