"""Races between unequal friends: a chosen difficulty, and head starts."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import deal
from games.leaderboards.models import Win
from games.races.services import waiting
from games.records import log
from games.solver import fewest_cells
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for
from tests.support.races import Room


def with_head_start(host, favoured, seconds, *others, **terms):
    room = Room(host, favoured, *others, **terms)
    room.do(host, "head-start", username=favoured.username, seconds=seconds)
    return room.seat(favoured, *others)


def change(room, **terms):
    return client_for(room.host).patch(f"/api/v1/races/{room.code}/", terms)


def test_the_cards_reach_a_racer_and_the_spectators_only_after_the_head_start(alice, bob):
    room = with_head_start(alice, bob, 60).run(deal=617)
    room.advance(bob, 3)
    mine, client = room.game_of(alice), client_for(alice)
    waiting_view = room.let_pass(30).seen_by(alice)
    assert (waiting_view["game"], waiting_view["rated"]) == (None, False)
    assert room.column("status") == {"alice": "waiting", "bob": "playing"}
    assert room.column("wait_s") == {"alice": 60, "bob": 0}
    for path in (f"/games/{mine.pk}/", f"/api/v1/games/{mine.pk}/record/"):
        assert client.get(path).status_code == 404
    move = {"version": 0, "moves": WINNING_LINES[617][:1]}
    assert client.post(f"/api/v1/games/{mine.pk}/moves/", move).status_code == 404
    assert not any("board" in entrant for entrant in room.seen_by()["entrants"])

    dealt_view = room.let_pass(30).seen_by(alice)
    assert dealt_view["game"] == mine.pk
    assert dealt_view["version"] > waiting_view["version"]
    assert client.post(f"/api/v1/games/{mine.pk}/moves/", move).status_code == 200
    assert all("board" in entrant for entrant in room.seen_by()["entrants"])


def test_a_broadcast_waits_for_the_head_start_too(alice, bob):
    room = with_head_start(alice, bob, 120, broadcast_delay_s=10).run(deal=617).let_pass(60)
    assert not any("board" in entrant for entrant in room.seen_by()["entrants"])
    assert all("board" in entrant for entrant in room.let_pass(60).seen_by()["entrants"])


def test_the_first_to_finish_wins_and_a_time_includes_the_wait(alice, bob):
    room = with_head_start(alice, bob, 300).run(deal=617).let_pass(310).finish(bob, alice)
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert Win.objects.get(player=alice).time_ms >= 312_000
    assert [rating["change"] for rating in room.column("rating").values()] == [None, None]

    following = Room.at(room.do(alice, "rematch")["code"])
    assert following.column("head_start_s") == {"alice": 0, "bob": 300}


def test_a_racer_who_was_still_playing_brings_the_head_start_to_the_rematch(alice, bob):
    room = with_head_start(alice, bob, 30).run(deal=617).let_pass(30).finish(alice)
    following = Room.at(room.do(alice, "rematch")["code"])
    room.finish(bob).do(bob, "rematch")
    assert following.column("head_start_s") == {"alice": 0, "bob": 30}


def test_a_waiting_racer_is_not_idle_and_can_forfeit_without_seeing_the_cards(alice, bob):
    room = with_head_start(alice, bob, 300, best_of=3).run(deal=617).let_pass(100).finish(bob)
    assert waiting.check_racers(room.race) > room.game_of(alice).dealt_at > timezone.now()
    assert room.race.wait_ends_at is None
    assert room.do(alice, "forfeit")["phase"] == "finished"
    assert client_for(alice).get(f"/api/v1/games/{room.game_of(alice).pk}/").status_code == 200

    following = Room.at(room.do(alice, "rematch")["code"])
    refused = following.post(following.host, "head-start", username="bob", seconds=0)
    assert refused.json()["code"] == "match_under_way"
    assert change(following, difficulty="hard").json()["code"] == "match_under_way"


def test_a_bot_waits_like_anyone(alice):
    room = Room(alice, deal=617)
    room.do(alice, "bots", strength="casual")
    room.do(alice, "head-start", username="alice", seconds=400)
    bot = room.run().race.entrants.get(bot="casual")
    assert min(entry.at_ms for entry in log.decode(bot.bot_log)) > 400_000
    assert all(400_000 < at_ms <= 900_000 for at_ms, _ in bot.pace[1:])
    assert room.let_pass(300).column("status") == {"alice": "playing", "bot:casual": "waiting"}


def test_a_head_start_takes_everyones_yes(alice, bob, carol):
    room = Room(alice, bob, visibility="public")
    seen = room.seen_by(bob)
    assert seen["rated"]
    assert not room.do(alice, "head-start", username="alice", seconds=30)["rated"]
    assert room.post(alice, "start").json()["code"] == "not_ready"
    assert room.post(bob, "ready", terms_version=seen["terms_version"]).json()["code"] == "changed"
    room.do(bob, "ready", terms_version=room.seen_by(bob)["terms_version"])
    assert client_for(carol).post("/api/v1/quick-match/").json()["code"] != room.code
    assert room.do(alice, "head-start", username="alice", seconds=0)["rated"]


@pytest.mark.parametrize(
    ("username", "seconds", "code"),
    [("bob", 61, "head_start_too_long"), ("bob", -1, "malformed"), ("nobody", 5, "not_entered")],
)
def test_a_head_start_that_cannot_be_is_refused(alice, bob, username, seconds, code):
    room = with_head_start(alice, bob, 60, time_limit_s=120)
    assert room.post(alice, "head-start", username=username, seconds=seconds).json()["code"] == code
    assert change(room, time_limit_s=100).json()["code"] == "head_start_too_long"
    assert room.post(bob, "head-start", username="bob", seconds=5).json()["code"] == "not_host"
    assert room.column("head_start_s") == {"alice": 0, "bob": 60}


def test_a_difficulty_picks_such_a_deal_and_is_kept_for_the_rematch(alice, bob):
    room = Room(alice, bob, deal=617)
    assert change(room, deal=5, difficulty="hard").status_code == 400
    shown = change(room, difficulty="hard").json()
    assert (shown["deal"], shown["difficulty"], shown["rated"]) == (None, "hard", False)
    assert room.column("ready")["bob"] is False
    race = room.seat(bob).run().race
    assert (fewest_cells(deal(race.deal)).exactly, race.rated) == (3, False)
    assert room.seen_by(bob)["deal"] is None

    room.do(bob, "forfeit")
    following = Room.at(room.do(bob, "rematch")["code"])
    assert following.seen_by()["difficulty"] == "hard"
    assert change(following, deal=5).json()["difficulty"] is None


def test_a_host_gives_a_head_start_and_is_dealt_in_when_it_ends(enter, alice, bob):
    room = Room(alice, bob, deal=617, countdown_s=3)
    host, friend = enter(room, alice), enter(room, bob, viewport=PHONE)
    host.get_by_label("Head start for bob").select_option("300")
    expect(friend.get_by_text("Head start: 5:00 for you.")).to_be_visible()
    expect(host.get_by_text("Head start, unrated")).to_be_visible()
    assert_accessible(host)
    assert_fits(friend)
    friend.get_by_role("button", name="I’m ready").click()
    host.get_by_role("button", name="Start the race").click()

    friend.wait_for_selector("[data-game]")
    expect(host.locator("#countdown")).to_contain_text("After the head start")
    expect(host.locator("[data-card]")).to_have_count(0)
    host.goto("about:blank")
    friend.goto("about:blank")
    room.let_pass(296)
    host.goto(f"/races/{room.code}/")
    host.wait_for_selector("[data-game]")
    expect(host.locator("#countdown")).to_be_hidden()
