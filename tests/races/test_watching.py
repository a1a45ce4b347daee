"""The live chart, boards broadcast with a delay, and the overlay."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games import engine
from games.races.services import deadlines
from games.records import delayed
from games.records.payloads import position_json
from tests.races.test_secrecy import FIRST_COLUMN, SECRET, leaks
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, win
from tests.support.races import Remote, Room
from tests.support.server import wait_for

LINE = WINNING_LINES[SECRET]


def board_after(moves):
    played = engine.Play.begin(engine.deal(SECRET))
    return position_json(played.apply_all(map(engine.parse_command, LINE[:moves])).position)


def boards(race):
    return {entrant["username"]: entrant.get("board") for entrant in race["entrants"]}


def change(room, **terms):
    return client_for(room.host).patch(f"/api/v1/races/{room.code}/", terms, format="json")


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.mark.parametrize("terms", [{}, {"deal": SECRET}], ids=["rated", "unrated"])
def test_those_who_watch_get_each_board_after_exactly_the_delay(clock, alice, bob, carol, terms):
    room = Room(alice, bob, carol, broadcast_delay_s=30, **terms).run(deal=SECRET)
    room.do(carol, "forfeit")
    clock.shift(5)
    room.advance(alice, 6)
    clock.shift(timedelta(seconds=24.999))
    for viewer in (None, carol):
        assert not any(boards(room.seen_by(viewer)).values())
    assert leaks(FIRST_COLUMN, room, [alice, bob, carol], None) == []

    for seconds, moves in [(0.001, 0), (4.999, 0), (0.001, 6)]:
        clock.shift(timedelta(seconds=seconds))
        for viewer in (None, carol):
            assert boards(room.seen_by(viewer))["alice"] == board_after(moves)
    assert not any(boards(room.seen_by(bob)).values())

    room.advance(alice)
    room.advance(bob, 3)
    assert boards(room.seen_by(alice))["bob"] == board_after(3)
    assert boards(room.seen_by()) == {
        "alice": board_after(6),
        "bob": board_after(0),
        "carol": board_after(0),
    }
    assert room.column("home")["alice"] == 52


def test_a_command_is_replayed_once_for_all_viewers_and_again_after_a_restart(
    clock, monkeypatch, alice, bob
):
    room = Room(alice, bob, broadcast_delay_s=10).run(deal=SECRET)
    for _ in range(4):
        clock.shift(1)
        room.advance(alice, 2)
    replayed = []
    monkeypatch.setattr(
        delayed, "parse_command", lambda text: replayed.append(text) or engine.parse_command(text)
    )
    clock.shift(6)
    room.seen_by()
    with CaptureQueriesContext(connection) as asked:
        for moves in (2, 4, 6):
            clock.shift(1)
            for _ in range(3):
                assert boards(room.seen_by())["alice"] == board_after(moves)
    assert replayed == LINE[:6]
    assert not any("log_tail" in query["sql"] for query in asked)

    delayed._memory_of.cache_clear()
    assert boards(room.seen_by())["alice"] == board_after(6)


def test_past_boards_are_right_in_any_order_and_beyond_one_read(clock, monkeypatch, alice, bob):
    monkeypatch.setattr(delayed, "READ_AHEAD", 2)
    room = Room(alice, bob).run(deal=SECRET)
    for _ in range(10):
        clock.shift(1)
        room.advance(alice, 1)
    clock.shift(1)
    game = play(room.game_of(alice), ["undo", "undo"])
    for second, moves in [(1, 1), (2, 2), (9, 9), (3, 3), (11, 8), (0, 0), (10, 10)]:
        assert delayed.boards_at([game], second * 1000) == {game.pk: board_after(moves)}


def test_a_bots_board_is_never_broadcast_and_its_line_stops_at_the_present(clock, alice):
    room = Room(alice, deal=SECRET, broadcast_delay_s=10)
    room.do(alice, "bots", strength="expert")
    room.run().let_pass(20)
    assert boards(room.seen_by()) == {"alice": board_after(0), "bot:expert": None}
    whole = room.race.entrants.get(bot="expert").pace
    shown = room.get(path="chart/").json()["results"][1]["home_over_time"]
    assert shown == [point for point in whole if point[0] <= 20_000] != whole


def test_a_ghosts_board_is_delayed_too(clock, alice, bob):
    ghost = win(bob, SECRET, seconds=20)
    first = Room.at(client_for(alice).post(f"/api/v1/games/{ghost.pk}/ghost/").json()["code"])
    first.do(alice, "forfeit")
    room = Room.at(first.do(alice, "rematch")["code"])
    change(room, broadcast_delay_s=10)
    room.run().let_pass(29)
    assert boards(room.seen_by())["ghost:bob"] == board_after(0)
    assert boards(room.let_pass(1).seen_by())["ghost:bob"] == board_after(len(LINE))


@pytest.mark.parametrize("delay", [0, 9, 601, 10**30, "soon", [30], 10.5])
def test_a_delay_out_of_range_is_refused(alice, delay):
    answer = change(Room(alice), broadcast_delay_s=delay)
    assert answer.status_code == 400
    assert "broadcast_delay_s" in answer.json()["detail"]


@pytest.mark.parametrize(("before", "after"), [(None, 60), (60, 10), (60, None)])
def test_a_changed_broadcast_binds_nobody_who_was_ready(alice, bob, before, after):
    room = Room(alice, bob)
    change(room, broadcast_delay_s=before)
    room.do(bob, "ready")
    assert change(room, broadcast_delay_s=after).json()["broadcast_delay_s"] == after
    assert room.post(alice, "start").json()["code"] == "not_ready"

    def ready(seen):
        body = {"broadcast_delay_s": seen}
        return client_for(bob).post(f"/api/v1/races/{room.code}/ready/", body, format="json")

    assert ready(before).json()["code"] == "changed"
    assert room.column("ready")["bob"] is False
    assert ready(after).status_code == 200


def test_inheriting_a_public_room_is_no_yes_to_its_broadcast(alice, bob, carol):
    room = Room(alice, bob, visibility="public")
    change(room, broadcast_delay_s=30)
    room.do(alice, "leave")
    room.seat(carol)
    deadlines.meet_race_deadlines()
    race = room.seen_by()
    assert (race["host"], race["wait_ends_in_ms"] > 0) == ("bob", True)
    assert room.column("ready") == {"bob": False, "carol": True}


def test_quick_match_passes_over_a_broadcast_which_the_list_names(alice, bob):
    room = Room(alice, visibility="public", broadcast_delay_s=30)
    assert client_for().get("/api/v1/races/").json()["results"][0]["broadcast_delay_s"] == 30
    found = client_for(bob).post("/api/v1/quick-match/").json()
    assert (found["code"] != room.code, found["broadcast_delay_s"]) == (True, None)


def test_a_rematch_keeps_the_delay_and_asking_for_one_agrees_to_no_other(alice, bob):
    room = Room(alice, bob, visibility="public", broadcast_delay_s=60).run(deal=SECRET)
    following = room.finish(alice, bob).do(alice, "rematch")
    assert following["broadcast_delay_s"] == 60
    change(Room.at(following["code"]), broadcast_delay_s=10)
    assert [entrant["ready"] for entrant in room.do(bob, "rematch")["entrants"]] == [False, False]


def test_a_match_keeps_its_broadcast(alice, bob):
    room = Room(alice, bob, best_of=3).run(deal=SECRET).finish(alice, bob)
    second = Room.at(room.do(alice, "rematch")["code"])
    assert change(second, broadcast_delay_s=10).json()["code"] == "match_under_way"


def test_the_chart_has_a_rated_race_so_far(clock, alice, bob, carol):
    room = Room(alice, bob, carol).run(deal=SECRET)
    clock.shift(4)
    home = room.advance(alice, 6).home
    clock.shift(3)
    room.do(bob, "forfeit")
    chart = room.get(path="chart/").json()
    assert chart["clock_ms"] == 7000
    assert chart["results"][0]["home_over_time"][-1] == [4000, home]
    assert [line["forfeited_ms"] for line in chart["results"]] == [None, 7000, None]
    assert Room(alice, visibility="friends").get(path="chart/").status_code == 403


def overlay(room, viewer=None):
    return client_for(viewer).get(f"/races/{room.code}/overlay/")


def test_the_overlay_is_a_visitors_page_whoever_asks(alice, bob):
    room = Room(alice, bob).run(deal=SECRET).finish(alice)
    assert not overlay(room).cookies
    shown = overlay(room, alice).context["shown"]
    assert (shown["you"], shown["game"], any(boards(shown).values())) == (None, None, False)
    assert User.objects.count() == 2

    refused = overlay(Room(alice, visibility="friends"), alice)
    assert (refused.status_code, refused.templates[0].name) == (403, "overlay.html")
    assert "alice" not in refused.text


def test_the_overlays_address_leads_to_the_rooms_latest_race(alice, bob, carol):
    first = Room(alice, bob, carol).run(deal=SECRET).finish(alice, bob)

    def shown():
        return overlay(first).context["shown"]["code"]

    second = Room.at(first.do(alice, "rematch")["code"])
    assert shown() == first.code  # Carol is still playing, and the others have not started.
    second.seat(bob).run(deal=SECRET)
    assert shown() == second.code
    third = Room.at(second.finish(alice, bob).do(alice, "rematch")["code"])
    assert shown() == third.code
    for player in (alice, bob):
        third.do(player, "leave")
    assert shown() == second.code


def test_sockets_get_delayed_boards_and_a_racer_none_even_by_the_overlay(server, alice, bob):
    room = Room(alice, bob, broadcast_delay_s=600, time_limit_s=3600).run(deal=SECRET)
    room.advance(alice, 4)
    path = f"/ws/races/{room.code}/"
    with (
        Remote(server).socket(path) as visitors,
        Remote(server, alice).socket(f"{path}overlay/") as hers,
        Remote(server, bob).socket(f"{path}overlay/") as his,
        Remote(server, bob).socket(path) as table,
    ):
        for socket in (visitors, hers, his, table):
            assert not any(boards(socket.expect_race()).values())
        room.let_pass(700)
        assert boards(visitors.expect("boards")) == {"alice": board_after(4), "bob": board_after(0)}

        game = room.game_of(alice)
        Remote(server, alice).post(f"/api/v1/games/{game.pk}/moves/", version=4, moves=LINE[4:])
        for socket in (visitors, hers, his, table):
            race = socket.expect_race(lambda race: race["entrants"][0]["status"] == "won")
            if socket in (visitors, hers):
                assert (race["you"], boards(race)["alice"]) == (None, board_after(4))
                assert json.dumps(board_after(len(LINE))) not in json.dumps(socket.heard)
            else:
                assert '"board"' not in json.dumps(socket.heard)


def test_a_spectator_arrives_midway_and_the_overlay_follows_the_room(
    server, enter, new_page, alice, bob
):
    room = Room(alice, bob)
    hosts, his = enter(room, alice), enter(room, bob, viewport=PHONE)
    hosts.get_by_label("Broadcast boards").select_option("5 minutes behind")
    expect(his.locator("#broadcast-notice")).to_contain_text("every board, 5 minutes behind")
    his.get_by_role("button", name="I’m ready").click()
    expect(hosts.locator("#start")).to_be_enabled()
    hosts.get_by_text("Put this on your stream").click()
    address = hosts.get_by_role("link", name="the overlay").get_attribute("href")
    for page in (hosts, his):
        page.goto("about:blank")

    room.run(deal=SECRET).let_pass(10).advance(alice, 5)
    room.let_pass(10).advance(bob, 7)
    room.let_pass(400)
    page, stream = enter(room, viewport=PHONE), new_page()
    stream.clock.install()
    stream.goto(address)
    for shown in (page, stream):
        expect(shown.locator(".chart-leads span")).to_have_text(["alice", "bob"])
        expect(shown.locator("canvas")).to_have_count(2)

    def move(player, count=None):
        game = room.game_of(player)
        moves = LINE[game.version :][:count]
        Remote(server, player).post(
            f"/api/v1/games/{game.pk}/moves/", version=game.version, moves=moves
        )

    move(alice, 15)
    for shown in (page, stream):
        expect(shown.locator(".chart-story")).to_contain_text("alice leads by")
        expect(shown.locator(".chart-story")).to_contain_text("The lead changed twice.")
        expect(shown.get_by_text("5 minutes behind").last).to_be_visible()
        assert_accessible(shown)
        assert_fits(shown)
    backgrounds = "[...document.querySelectorAll('html, body')].map(e => getComputedStyle(e))"
    colours = stream.evaluate(f"{backgrounds}.map(style => style.backgroundColor)")
    assert set(colours) == {"rgba(0, 0, 0, 0)"}

    move(alice)
    move(bob)
    expect(stream.locator("#status")).to_have_text("alice won the race")
    Remote(server, alice).post(f"/api/v1/races/{room.code}/rematch/")

    def has_followed():
        stream.clock.fast_forward(3000)
        return stream.locator("#status").text_content() == "2 racers waiting to start"

    wait_for(has_followed)
    assert stream.context.cookies() == []
