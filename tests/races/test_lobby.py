from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import friends, presence
from games.races.models import Entrant, Race
from games.races.services.deadlines import meet_race_deadlines
from tests.support.players import client_for, make_user
from tests.support.races import Room


def test_a_new_room_seats_its_host(alice):
    race = Room(alice, deal=617).seen_by(alice)
    assert (race["phase"], race["deal"], race["host"]) == ("lobby", 617, "alice")
    assert (race["game"], race["starts_in_ms"], race["time_limit_s"]) == (None, None, 900)
    assert [entrant["username"] for entrant in race["entrants"]] == ["alice"]


@pytest.mark.parametrize(
    "terms",
    [
        {"countdown_s": 2},
        {"countdown_s": 31},
        {"time_limit_s": 9},
        {"time_limit_s": 7201},
        {"deal": 0},
        {"best_of": 2},
        {"best_of": [3]},
        {"visibility": "secret"},
        {"nickname": "<b>"},
    ],
)
def test_bad_terms_name_the_field(terms):
    answer = client_for().post("/api/v1/races/", terms)
    assert answer.status_code == 400
    assert answer.json()["detail"].startswith(*terms)


def test_a_guest_joins_by_typing_a_nickname(alice):
    room = Room(alice)
    guest = room.do(None, "join", nickname="  Zoë   B ")["entrants"][1]
    assert (guest["name"], guest["guest"]) == ("Zoë B", True)
    assert "signed-up player" in room.post(None, "join", nickname="ALICE").json()["detail"]


def test_two_guests_in_a_room_cannot_share_a_nickname(alice):
    room = Room(alice)
    room.do(None, "join", nickname="Sam")
    assert room.post(None, "join", nickname="SAM").json()["code"] == "name_taken"


def test_a_guest_who_hosts_can_choose_a_nickname_that_is_free(db):
    host = client_for()
    room = Room.at(host.post("/api/v1/races/").json()["code"])
    room.do(None, "join", nickname="Sam")
    url = f"/api/v1/races/{room.code}/join/"
    assert host.post(url, {"nickname": "Pat"}).status_code == 200
    assert host.post(url, {"nickname": "sam"}).json()["code"] == "name_taken"
    assert list(room.column("name").values()) == ["Pat", "Sam"]


def test_the_host_can_start_without_those_who_are_neither_ready_nor_here(alice, bob, carol):
    room = Room(alice, bob)
    room.do(carol, "join")
    here = presence.arrive(carol, room.race.topic)
    assert room.post(alice, "start", without_absent=True).json()["code"] == "not_ready"
    presence.depart(here)
    assert room.post(alice, "start").json()["code"] == "not_ready"
    room.do(alice, "start", without_absent=True)
    assert list(room.column("status")) == ["alice", "bob"]


def test_joining_twice_takes_one_seat(alice, bob):
    room = Room(alice, bob)
    assert len(room.do(bob, "join")["entrants"]) == 2


def test_a_room_seats_sixteen(alice, bob):
    room = Room(alice)
    room.race.entrants.bulk_create(
        Entrant(race=room.race, player=make_user(f"racer{n}")) for n in range(15)
    )
    assert room.post(bob, "join").json()["code"] == "room_full"


def test_nothing_starts_until_the_host_says_so(alice, bob, carol):
    room = Room(alice, bob)
    room.do(alice, "ready")
    assert room.seen_by()["phase"] == "lobby"
    assert room.post(bob, "start").status_code == 403
    room.do(carol, "join")
    assert room.post(alice, "start").json()["detail"] == "Not ready yet: carol."
    room.do(carol, "ready")
    race = room.do(alice, "start")
    assert (race["phase"], race["game"]) == ("countdown", None)
    assert 4000 < race["starts_in_ms"] <= 5000


def test_a_race_needs_two(alice):
    assert Room(alice).post(alice, "start").json()["code"] == "too_few_racers"


@pytest.mark.parametrize("action", ["ready", "start"])
def test_lobby_actions_are_409_once_it_runs(alice, bob, action):
    assert Room(alice, bob).run().post(alice, action).status_code == 409


def test_a_latecomer_can_watch_but_not_join(alice, bob, carol):
    room = Room(alice, bob).run()
    assert room.post(carol, "join").status_code == room.post(None, "join").status_code == 409
    assert room.seen_by(carol)["game"] is None


@pytest.mark.parametrize("action", ["ready", "start", "forfeit", "leave", "rematch"])
def test_strangers_and_visitors_cannot_act(alice, bob, carol, action):
    room = Room(alice, bob)
    assert room.post(carol, action).status_code == room.post(None, action).status_code == 403


def test_changing_the_terms_asks_everyone_again(alice, bob):
    room = Room(alice, bob)
    url = f"/api/v1/races/{room.code}/"
    assert client_for(bob).patch(url, {"deal": 5}).status_code == 403
    race = client_for(alice).patch(url, {"deal": 5, "allow_undo": False}).json()
    assert (race["deal"], race["picked"], race["allow_undo"]) == (5, False, False)
    assert not room.column("ready")["bob"]


def test_the_host_can_remove_someone_who_then_stays_out(alice, bob):
    room = Room(alice, bob)
    assert room.post(bob, "remove", username="alice").status_code == 403
    assert len(room.do(alice, "remove", username="bob")["entrants"]) == 1
    assert room.post(bob, "join").json()["code"] == "removed"


def test_hosting_passes_on_and_an_empty_room_closes(alice, bob):
    room = Room(alice, bob)
    assert room.do(alice, "leave")["host"] == "bob"
    assert room.do(bob, "leave")["phase"] == "cancelled"


def test_a_host_who_closed_the_page_is_replaced_by_someone_who_has_it_open(alice, bob):
    room = Room(alice, bob)
    Entrant.objects.update(seen_at=timezone.now() - timedelta(minutes=3))
    Race.objects.update(due_at=timezone.now())
    meet_race_deadlines()
    assert room.race.host == alice
    presence.arrive(bob, room.race.topic)
    Race.objects.update(due_at=timezone.now())
    meet_race_deadlines()
    assert room.race.host == bob


def test_idle_lobbies_expire(alice, bob):
    idle, busy = Room(alice), Room(bob)
    Race.objects.filter(code=idle.code).update(active_at=timezone.now() - timedelta(minutes=61))
    meet_race_deadlines()
    assert (idle.seen_by()["phase"], busy.seen_by()["phase"]) == ("cancelled", "lobby")


def test_a_friends_room_is_closed_to_others(alice, bob, carol):
    friends.befriend(user=alice, other=bob)
    friends.befriend(user=bob, other=alice)
    room = Room(alice, bob, visibility="friends")
    assert room.get(carol).status_code == room.post(carol, "join").status_code == 403
    assert client_for().get(f"/races/{room.code}/").status_code == 403


class TestOpenLobby:
    def listed(self, viewer):
        return [race["code"] for race in client_for(viewer).get("/api/v1/races/").json()["results"]]

    def test_lists_public_rooms_with_somebody_in_them(self, alice, bob):
        Room(alice)
        public = Room(alice, visibility="public")
        assert self.listed(None) == [public.code]
        Race.objects.update(active_at=timezone.now() - timedelta(minutes=1))
        assert self.listed(bob) == []
        presence.arrive(alice, public.race.topic)
        assert self.listed(bob) == [public.code]

    def test_quick_match_pairs_players_up(self, alice, bob):
        first, second = (client_for(p).post("/api/v1/quick-match/").json() for p in (alice, bob))
        assert first["code"] == second["code"]
        assert len(second["entrants"]) == 2

    def test_quick_match_keeps_blocked_players_apart(self, alice, bob, carol):
        friends.block(user=carol, other=bob)
        codes = [
            client_for(p).post("/api/v1/quick-match/").json()["code"] for p in (alice, bob, carol)
        ]
        assert codes[0] == codes[1] != codes[2]
