"""The race socket, on a real daphne."""

import json
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts import friends, presence
from common.broadcasts import hub
from games.races.models import Race
from games.races.services.finishing import cancel
from games.races.snapshots import Snapshot
from tests.support.lines import WINNING_LINES
from tests.support.players import win
from tests.support.races import Remote, Room
from tests.support.server import wait_for


@pytest.fixture
def connect(server):
    """`connect(room, user)`: an open socket, with its player's HTTP session as `.remote`."""
    with ExitStack() as sockets:

        def open_socket(room, user=None, on=server, **options):
            remote = Remote(on, user)
            socket = sockets.enter_context(remote.socket(f"/ws/races/{room.code}/", **options))
            socket.remote = remote
            return socket

        yield open_socket


def entrant(message, username):
    return next(one for one in message["entrants"] if one["username"] == username)


def test_a_whole_race_from_lobby_to_places(connect, alice, bob):
    room = Room(alice, countdown_s=3)
    hers = connect(room, alice)
    assert hers.expect_race()["phase"] == "lobby"
    his = connect(room, bob)
    his.remote.post(f"/api/v1/races/{room.code}/join/")
    his.remote.post(f"/api/v1/races/{room.code}/ready/")
    hers.expect_race(lambda race: [e["ready"] for e in race["entrants"]] == [False, True])

    hers.remote.post(f"/api/v1/races/{room.code}/start/")
    assert 0 < his.expect_race(lambda race: race["phase"] == "countdown")["starts_in_ms"] <= 3000
    his.send(type="moves", version=0, moves=["1a"])
    assert his.expect("error")["code"] == "wrong_phase"
    assert "columns" not in json.dumps(his.heard)

    games = [socket.expect("game")["game"] for socket in (hers, his)]
    assert games[0]["columns"] == games[1]["columns"]
    hers.send(type="moves", version=0, moves=["1a"])
    assert hers.expect("ack") == {"type": "ack", "version": 1, "status": "playing"}
    assert "board" not in entrant(his.expect("progress"), "alice")
    his.remote.post(f"/api/v1/games/{games[1]['id']}/moves/", version=0, moves=["1a", "restart"])
    hers.expect("progress", lambda message: entrant(message, "bob")["version"] == 2)
    assert f": {room.race.deal}," not in json.dumps(hers.heard + his.heard)

    for socket in (his, hers):
        socket.remote.post(f"/api/v1/races/{room.code}/forfeit/")
    assert his.expect_race(lambda race: race["phase"] == "finished")["deal"] == room.race.deal


def test_a_reconnect_gets_the_position_and_a_resent_win_is_acknowledged(connect, alice, bob):
    room, line = Room(alice, bob, deal=1).run(), WINNING_LINES[1]
    with connect(room, alice) as first:
        first.send(type="moves", version=0, moves=line[:10])
        first.expect("ack")
    second = connect(room, alice)
    assert second.expect("game")["game"]["version"] == 10
    second.send(type="moves", version=3, moves=["undo"])
    assert second.expect("error")["game"]["version"] == 10
    for _ in range(2):
        second.send(type="moves", version=10, moves=line[10:])
        assert second.expect("ack") == {"type": "ack", "version": len(line), "status": "won"}


def test_disconnecting_shows_but_forfeits_nothing(connect, alice, bob):
    room = Room(alice, bob).run()
    hers = connect(room, alice)
    with connect(room, bob):
        hers.expect_race(lambda race: entrant(race, "bob")["connected"])
    race = hers.expect_race(lambda race: not entrant(race, "bob")["connected"])
    assert entrant(race, "bob")["status"] == "playing"


def test_the_limit_ends_the_race_for_those_watching_and_with_nobody_there(connect, alice, bob):
    watched, empty = (Room(alice, bob, time_limit_s=10).run() for _ in range(2))
    socket = connect(watched)
    socket.expect_race()
    watched.let_pass(9)
    empty.let_pass(9)
    socket.expect_race(lambda race: race["phase"] == "finished")
    wait_for(lambda: empty.race.finished_at)


def test_spectators_get_boards_only_in_unrated_races_and_cannot_move(connect, alice, bob):
    for terms, shown in (({"deal": 1}, True), ({}, False)):
        room = Room(alice, bob, **terms).run(deal=1)
        watcher, racer = connect(room), connect(room, alice)
        watcher.expect_race()
        racer.send(type="moves", version=0, moves=["1a"])
        assert ("board" in entrant(watcher.expect("progress"), "alice")) == shown
    watcher.send(type="moves", version=0, moves=["1a"])
    assert watcher.expect("error")["code"] == "not_entered"


def test_a_ghost_moves_by_itself(connect, server, alice, bob):
    code = (
        Remote(server, bob).post(f"/api/v1/games/{win(alice, seconds=2).id}/ghost/").json()["code"]
    )
    socket = connect(Room.at(code).let_pass(3), bob)
    race = socket.expect_race(lambda race: entrant(race, "ghost:alice")["status"] == "won")
    assert (race["phase"], entrant(race, "ghost:alice")["home"]) == ("running", 52)


def test_chat_arrives_live_except_from_the_blocked(connect, alice, bob, carol):
    room = Room(carol, alice, bob)
    friends.block(user=alice, other=bob)
    hers, his, carols = (connect(room, player) for player in (alice, bob, carol))
    for socket in (hers, his, carols):
        socket.expect_race()
    his.remote.post(f"/api/v1/races/{room.code}/chat/", text="first")
    carols.remote.post(f"/api/v1/races/{room.code}/chat/", text="second")
    assert carols.expect("chat")["message"]["text"] == "first"
    assert hers.expect("chat")["message"]["text"] == "second"


def test_two_processes_share_a_room_through_redis(connect, start_server, redis_url, alice, bob):
    room = Room(alice, bob, deal=1).run()
    hers, his = connect(room, alice), connect(room, bob, on=start_server())
    his.expect("game")
    hers.send(type="moves", version=0, moves=WINNING_LINES[1][:20])
    assert entrant(his.expect("progress"), "alice")["home"] == room.game_of(alice).home > 0
    cancel(race=room.race, reason="Cancelled from a third process.")
    for socket in (hers, his):
        socket.expect_race(lambda race: race["phase"] == "cancelled")


def test_a_room_finds_out_by_itself_what_no_news_told_it(connect, monkeypatch, alice, bob):
    room = Room(alice, bob, deal=1).run()
    socket = connect(room, alice)
    socket.expect("game")
    monkeypatch.setattr(hub, "send", lambda message: None)
    room.advance(bob, 3)
    socket.expect("progress", lambda message: entrant(message, "bob")["version"] == 3)
    presence.arrive(bob, room.race.topic)
    socket.expect_race(lambda race: entrant(race, "bob")["connected"])
    cancel(race=room.race, reason="Nobody is told.")
    socket.expect_race(lambda race: race["phase"] == "cancelled")


def test_a_socket_a_ready_and_a_win_reach_the_room_without_a_read(connect, alice, bob, carol):
    """A term that is changed behind the room's back would show after any read."""

    def watched(room):
        socket = connect(room, alice)
        socket.expect_race()
        Race.objects.filter(code=room.code).update(countdown_s=29)
        return socket

    room = Room(alice, bob, carol, deal=1)
    hers, his = watched(room), connect(room, bob)
    assert entrant(his.expect_race(), "bob")["connected"]
    for ready in (False, True, False):
        answer = his.remote.post(f"/api/v1/races/{room.code}/ready/", ready=ready).json()
        assert answer == room.seen_by(bob)
    race = hers.expect_race(lambda race: race["version"] == answer["version"])
    assert (race["countdown_s"], entrant(race, "bob")["ready"]) == (5, False)

    room = Room(alice, bob, carol, deal=1).run()
    hers, his = watched(room), connect(room, bob)
    his.send(type="moves", version=0, moves=WINNING_LINES[1])
    race = hers.expect_race(lambda race: entrant(race, "bob")["status"] == "won")
    assert (race["countdown_s"], entrant(race, "bob")["place"]) == (5, 1)


def test_a_room_stops_offering_a_rematch_that_was_cancelled(connect, alice, bob):
    room = Room(alice, bob, deal=1).run().finish(alice, bob)
    room.do(bob, "leave")
    following = room.do(alice, "rematch")["code"]
    socket = connect(room, alice)
    assert socket.expect_race()["next"] == following
    socket.remote.post(f"/api/v1/races/{following}/leave/")
    socket.expect_race(lambda race: race["next"] is None)


def test_a_ready_for_a_seat_that_has_gone_asks_for_a_read(alice, bob):
    snapshot = Snapshot.load(Room(alice).code)
    version = snapshot.race.version + 1
    snapshot.apply({"type": "ready", "version": version, "player": bob.pk, "ready": True})
    assert snapshot.is_stale


class TestGuards:
    @pytest.mark.parametrize(
        "origin", ["http://evil.example", "http://127.0.0.1:1", "https://127.0.0.1:{port}", "null"]
    )
    def test_other_origins_are_refused(self, connect, server, alice, origin):
        with pytest.raises(InvalidStatus, match="403"):
            connect(Room(alice), alice, origin=origin.format(port=server.port))

    def test_an_unknown_room_says_so(self, server):
        with Remote(server).socket("/ws/races/nosuchroom/") as socket:
            assert socket.expect("error")["code"] == "no_such_race"
            assert socket.close_code() == 4404

    def test_the_hundred_and_first_spectator_is_turned_away_but_no_racer(self, connect, alice):
        room = Room(alice)
        for _ in range(100):
            presence.arrive(None, room.race.topic)
        assert connect(room).expect("error")["code"] == "gallery_full"
        assert connect(room, alice).expect_race()["spectators"] == 100

    def test_a_players_forty_first_socket_is_turned_away(self, connect, alice):
        for _ in range(presence.MAX_SOCKETS_A_PLAYER - 1):
            presence.arrive(alice, "site")
        room = Room(alice)
        connect(room, alice).expect_race()
        one_more = connect(room, alice)
        assert one_more.expect("error")["code"] == "too_many_sockets"
        assert one_more.close_code() == 4429
        assert alice.presences.count() == presence.MAX_SOCKETS_A_PLAYER

    def test_bad_messages_get_errors_and_the_socket_plays_on(self, connect, alice, bob):
        socket = connect(Room(alice, bob, deal=1).run(), alice)
        for text, code in [
            ("{", "malformed"),
            ("[]", "malformed"),
            (b"\x00", "malformed"),
            ("[" * 10_000, "malformed"),
            ('{"type": ["moves"]}', "unknown_type"),
            ('{"type": "moves"}', "malformed"),
            ('{"type": "moves", "version": 1e999, "moves": ["1a"]}', "malformed"),
            ('{"type": "moves", "version": 0, "moves": ["\\ud800"]}', "malformed"),
            ('{"type": "moves", "version": 0, "moves": ["1h"]}', "foundation_order"),
            ("x" * 20_000, "too_large"),
        ]:
            socket.connection.send(text)
            assert socket.expect("error")["code"] == code
        socket.send(type="moves", version=0, moves=["1a"])
        assert socket.expect("ack")["version"] == 1

    def test_a_flood_closes_that_socket_alone(self, connect, start_server, alice, bob):
        limited, room = start_server(FREECELL_RATE_LIMITS="on"), Room(alice, bob, deal=1).run()
        flooder, racer = connect(room, bob, on=limited), connect(room, alice, on=limited)
        flooder.expect_race()
        with suppress(ConnectionClosed):
            for _ in range(1000):
                flooder.send(type="ping")
        assert flooder.expect("error")["code"] == "too_fast"
        assert flooder.close_code() == 4429
        racer.send(type="moves", version=0, moves=["1a"])
        assert racer.expect("ack")["version"] == 1

    def test_signing_out_closes_that_sessions_sockets_only(self, connect, alice, bob):
        room = Room(alice, bob, deal=1).run()
        laptop, phone = connect(room, alice), connect(room, alice)
        laptop.expect_race()
        phone.expect_race()
        laptop.remote.post("/accounts/logout/")
        assert laptop.close_code() == 4401
        phone.send(type="moves", version=0, moves=["1a"])
        assert phone.expect("ack")["version"] == 1

    def test_signing_out_everywhere_closes_them_all(self, connect, server, alice):
        socket = connect(Room(alice), alice)
        socket.expect_race()
        Remote(server, alice).post("/accounts/logout/everywhere/")
        assert socket.close_code() == 4401
        assert socket.remote.http.get("/api/v1/me/").json()["username"] is None

    def test_a_deactivated_player_cannot_move_even_if_the_news_is_lost(self, connect, alice, bob):
        socket = connect(Room(alice, bob, deal=1).run(), alice)
        socket.send(type="moves", version=0, moves=["2b"])
        socket.expect("ack")
        type(alice).objects.filter(pk=alice.pk).update(is_active=False)
        with suppress(ConnectionClosed):  # If the check of all sessions comes just now.
            socket.send(type="moves", version=1, moves=["1a"])
            assert socket.expect("error")["code"] == "no_such_game"
        assert alice.games.get().version == 1
