"""Nobody waits more than 60 s for someone idle, and nobody who answers loses anything."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import presence
from common.errors import ConflictError
from games.races.models import Race
from games.races.services import starting
from games.races.services.deadlines import meet_race_deadlines
from tests.support.players import client_for
from tests.support.races import Room

STEP_S = 2
"""Coarser than the server's own, so that no real wait is longer than one measured here."""


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    monkeypatch.setattr(starting, "pick_winnable_deal", lambda: 1)


def wait(room, seconds):
    meet_race_deadlines()
    for _ in range(seconds // STEP_S):
        room.let_pass(STEP_S)
        meet_race_deadlines()
    return room.seen_by()


def quick_match(player):
    return Room.at(client_for(player).post("/api/v1/quick-match/").json()["code"])


def seated(room):
    return list(room.column("ready"))


class TestPublicRoom:
    def test_the_others_race_without_an_idle_host_whose_page_is_open(self, alice, bob, carol):
        room = quick_match(alice)
        presence.arrive(alice, room.race.topic)
        wait(room, 40)
        assert quick_match(bob).code == quick_match(carol).code == room.code
        assert 42_000 < wait(room, 2)["wait_ends_in_ms"] <= 43_000
        assert room.column("ready") == {"alice": False, "bob": True, "carol": True}
        race = wait(room, 44)
        assert (race["phase"], race["host"], race["wait_ends_in_ms"]) == ("countdown", "bob", None)
        assert seated(room) == ["bob", "carol"]
        assert not alice.games.exists()

    def test_a_lone_newcomer_takes_the_room_over_and_the_host_can_come_back(self, alice, bob):
        room = quick_match(alice)
        wait(room, 40)
        quick_match(bob)
        race = wait(room, 48)
        assert (race["host"], race["wait_ends_in_ms"], seated(room)) == ("bob", None, ["bob"])
        assert quick_match(alice).code == room.code

    def test_a_patient_host_who_answers_is_dealt_in(self, alice, bob):
        room = quick_match(alice)
        wait(room, 40)
        quick_match(bob)
        wait(room, 40)
        room.do(alice, "ready")
        assert (wait(room, 6)["phase"], seated(room)) == ("countdown", ["alice", "bob"])

    def test_a_host_does_not_wait_for_someone_who_never_gets_ready(self, alice, bob, carol):
        room = Room(alice, bob, visibility="public")
        room.do(carol, "join")
        presence.arrive(carol, room.race.topic)
        assert (wait(room, 46)["phase"], seated(room)) == ("countdown", ["alice", "bob"])

    def test_someone_who_has_just_sat_down_keeps_a_seat_that_delays_nothing(
        self, alice, bob, carol
    ):
        room = Room(alice, visibility="public")
        room.do(bob, "join")
        wait(room, 42)
        room.do(carol, "join")
        assert (wait(room, 6)["phase"], seated(room)) == ("lobby", ["alice", "carol"])

    def test_new_terms_give_everyone_the_full_time(self, alice, bob):
        room = Room(alice, bob, visibility="public")
        wait(room, 42)
        client_for(alice).patch(f"/api/v1/races/{room.code}/", {"allow_undo": False})
        assert wait(room, 6)["wait_ends_in_ms"] > 30_000
        assert room.column("ready") == {"alice": True, "bob": False}

    @pytest.mark.parametrize(("answers", "phase"), [(True, "lobby"), (False, "cancelled")])
    def test_someone_alone_is_asked_after_five_minutes(self, alice, answers, phase):
        room = quick_match(alice)
        assert wait(room, 0)["wait_ends_in_ms"] is None
        assert wait(room.let_pass(300), 2)["wait_ends_in_ms"]
        if answers:
            room.do(alice, "ready")
        race = wait(room, 46)
        assert (race["phase"], race["wait_ends_in_ms"]) == (phase, None)

    def test_a_start_that_is_refused_does_not_leave_an_idle_host_in_charge(
        self, alice, bob, monkeypatch
    ):
        def no_line(deal, bot):
            raise ConflictError("bot_cannot_win", "No line.")

        monkeypatch.setattr(starting, "plan_bot_log", no_line)
        room = Room(alice, bob, visibility="public")
        room.do(alice, "bots", strength="casual")
        assert wait(room, 50)["phase"] == "lobby"
        room.do(bob, "ready")
        assert wait(room, 46)["host"] == "bob"

    def test_a_rematch_does_not_deal_in_those_who_were_only_brought_along(self, alice, bob, carol):
        first = Room(alice, bob, carol, visibility="public").run().let_pass(60)
        first.finish(alice, bob, carol)
        room = Room.at(first.do(bob, "rematch")["code"])
        first.do(carol, "rematch")
        assert (wait(room, 46)["phase"], seated(room)) == ("countdown", ["bob", "carol"])


class TestQuickMatch:
    def test_leaving_and_pressing_again_gives_another_room(self, alice, bob):
        room = quick_match(alice)
        assert quick_match(bob).code == room.code
        room.do(bob, "leave")
        assert quick_match(bob).code != room.code

    def test_a_room_with_someone_awake_comes_first(self, alice, bob, carol):
        idle = quick_match(alice).let_pass(40)
        awake = Room(bob, visibility="public")
        assert quick_match(carol).code == awake.code
        assert quick_match(alice).code == idle.code


class TestAmongFriends:
    @pytest.mark.parametrize("best_of", [1, 3])
    def test_the_host_decides_when_the_first_deal_starts(self, alice, bob, best_of):
        room = Room(alice, bob, best_of=best_of)
        presence.arrive(alice, room.race.topic)
        race = wait(room.let_pass(600), 60)
        assert (race["phase"], race["host"], race["wait_ends_in_ms"]) == ("lobby", "alice", None)

    def test_a_single_race_runs_to_its_limit(self, alice, bob):
        room = Room(alice, bob).run().finish(alice)
        race = wait(room.let_pass(600), 60)
        assert (race["phase"], race["wait_ends_in_ms"]) == ("running", None)


class TestMatch:
    def test_one_player_can_finish_it_when_the_host_leaves_the_tab_open(self, alice, bob):
        room = Room(alice, bob, best_of=3).run().finish(bob)
        presence.arrive(alice, room.race.topic)
        assert wait(room, 58)["phase"] == "finished"
        room = Room.at(room.do(bob, "rematch")["code"])
        presence.arrive(alice, room.race.topic)
        race = wait(room, 52)
        assert (race["phase"], race["round"], race["host"]) == ("running", 2, "bob")
        assert room.seen_by(alice)["game"], "She can still come back to it."
        assert wait(room.finish(bob), 58)["match"]["winners"] == ["bob"]

    def test_nobody_is_dealt_a_game_while_nobody_asks_for_it(self, alice, bob):
        first = Room(alice, bob, best_of=3).run().finish(alice, bob)
        assert (wait(first, 60)["next"], first.race.due_at) == (None, None)
        room = Room.at(first.do(bob, "rematch")["code"])
        room.do(bob, "ready", ready=False)
        assert wait(room, 60)["phase"] == "lobby"
        room.do(alice, "ready")
        assert wait(room, 46)["phase"] == "countdown"


class TestIdleRacer:
    @pytest.fixture
    def room(self, alice, bob):
        """Alice has won. Bob moved, and then stopped. The next deal waits for him."""
        room = Room(alice, bob, best_of=3).run()
        room.advance(bob, 20)
        return room.finish(alice)

    def test_is_warned_and_then_placed_by_cards_home(self, room):
        race = wait(room, 34)
        assert (race["phase"], race["ended_idle"]) == ("running", False)
        assert race["wait_ends_in_ms"] > 18_000
        race = wait(room, 24)
        assert (race["phase"], race["ended_idle"]) == ("finished", True)
        assert room.column("status") == {"alice": "won", "bob": "unfinished"}
        assert room.column("place") == {"alice": 1, "bob": 2}

    @pytest.mark.parametrize("act", ["here", "move", "chat"])
    def test_any_act_keeps_a_thinking_player_in_the_race(self, room, bob, act):
        for _ in range(2):
            assert wait(room, 50)["wait_ends_in_ms"]
            room.advance(bob, 1) if act == "move" else room.do(bob, act, text="Thinking")
        assert room.finish(bob).column("status")["bob"] == "won"
        assert not room.seen_by()["ended_idle"]

    def test_only_someone_who_is_playing_can_answer(self, room, alice, carol):
        wait(room, 40)
        assert room.post(carol, "here").status_code == 403
        assert room.do(alice, "here")["wait_ends_in_ms"]

    def test_a_warning_that_ran_out_while_the_site_was_down_is_given_again(self, room):
        wait(room, 40)
        race = wait(room.let_pass(120), 0)
        assert (race["phase"], race["wait_ends_in_ms"] > 20_000) == ("running", True)
        assert wait(room, 26)["phase"] == "finished"

    def test_is_left_alone_while_nobody_waits_and_found_once_someone_does(self, alice, bob):
        room = Room(alice, bob, visibility="public").run()
        assert wait(room, 62)["wait_ends_in_ms"] is None
        assert wait(room.finish(alice), 58)["phase"] == "finished"

    def test_keeps_a_game_with_a_move_in_it_where_the_others_can_race_on(self, alice, bob):
        room = Room(alice, bob, visibility="public").run()
        room.advance(bob, 1)
        race = wait(room.finish(alice), 120)
        assert (race["phase"], race["wait_ends_in_ms"]) == ("running", None)
        assert room.do(alice, "rematch")["phase"] == "lobby"
        assert room.finish(bob).column("status")["bob"] == "won"

    def test_is_left_alone_while_another_racer_is_moving(self, alice, bob, carol):
        room = Room(alice, bob, carol, best_of=3).run().finish(alice)
        for _ in range(3):
            room.advance(bob, 1)
            assert wait(room, 24)["wait_ends_in_ms"] is None


def test_a_lobby_is_due_only_when_something_can_happen(alice, bob, carol):
    alone, public, with_company = Room(alice), quick_match(bob), Room(carol, alice)
    meet_race_deadlines()
    minutes = [
        round((room.race.due_at - timezone.now()) / timedelta(minutes=1))
        for room in (alone, public, with_company)
    ]
    assert minutes == [60, 5, 2]
    alone.do(bob, "join")
    assert Race.objects.get(due_at__lte=timezone.now()).code == alone.code
