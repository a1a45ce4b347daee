from datetime import timedelta

import pytest
from django.db.models import F

from games.analysis import facts, pool
from games.analysis.models import DealFacts
from games.leaderboards.trends import trends_of
from games.records.models import Game
from tests.leaderboards.support import lose
from tests.support.players import client_for, win
from tests.support.races import Room


def an_hour_passes():
    hour = timedelta(hours=1)
    Game.objects.update(started_at=F("started_at") - hour, ended_at=F("ended_at") - hour)


@pytest.fixture
def no_solver(monkeypatch):
    monkeypatch.setattr(pool, "place", None)


def test_trends_compare_the_latest_games_with_the_first_by_difficulty(
    alice, no_solver, django_assert_num_queries
):
    DealFacts.objects.create(deal=1, verdict="winnable", par=30, fewest_cells=3)
    DealFacts.objects.create(deal=617, verdict="winnable", par=35, fewest_cells=1)
    for seconds in (300, 290, 280, 270, 260):
        moves = win(alice, 1, seconds).moves
        lose(alice, deal=1)
        an_hour_passes()
    for seconds in (140, 130, 120, 110, 100):
        win(alice, 1, seconds)
    win(alice, 617, 95, assisted=True)
    win(alice, 617, 90, standing="voided")

    with django_assert_num_queries(1):
        everything, easy, hard = trends_of(alice)
    assert [(row.label, row.games) for row in (everything, easy, hard)] == [
        ("All", 16),
        ("Easy", 1),
        ("Hard", 15),
    ]
    assert hard.time_ms == (280_000, 120_000, "0,0 100,100", True)
    assert (hard.over_par.last, hard.win_percent.first, hard.win_percent.last) == (
        moves - 30,
        60,
        100,
    )
    assert (easy.time_ms, easy.win_percent.last) == (None, 100)
    page = client_for().get("/players/alice/").text
    assert "<strong>2:00</strong>" in page
    assert "was 4:40" in page


def test_no_win_rate_by_difficulty_is_given_until_the_lost_deals_are_rated(alice):
    DealFacts.objects.create(deal=617, verdict="winnable", par=35, fewest_cells=3)
    win(alice, 617)
    lose(alice, deal=1)
    an_hour_passes()
    assert [row.win_percent and row.win_percent.last for row in trends_of(alice)] == [50, None]
    facts.rate_played_deals()
    assert [row.win_percent.last for row in trends_of(alice)] == [50, 50]


def test_a_deal_that_is_still_secret_is_neither_rated_nor_shown(alice, bob, no_solver):
    Room(alice, bob).run(deal=617).finish(alice)
    Game.objects.update(ended_at=F("ended_at") - timedelta(hours=1))
    facts.rate_played_deals()
    assert trends_of(alice) == []
