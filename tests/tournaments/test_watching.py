"""The leaders' chart, delayed boards and the overlay."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import User
from games import engine
from games.clubs.services import create_club
from games.records.payloads import position_json
from games.tournaments import watching
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import running
from tests.moderation.support import act
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for
from tests.support.races import Remote
from tests.support.server import wait_for
from tests.support.tournaments import ROUNDS, Cup, answer_of, refusal_of
from tests.tournaments.test_live import SHORT, start_now

BROADCAST = {**ROUNDS, "broadcast_delay_s": 10}


def ask(event, viewer=None, **query):
    return client_for(viewer).get(f"{event.path}watching/", query)


def watch(event, viewer=None, **query):
    return answer_of(ask(event, viewer, **query))


def leaders(event, **query):
    return [(line["username"], line["home"]) for line in watch(event, **query)["leaders"]]


def boards(shown):
    return {each["username"]: each["board"] for each in shown["boards"]}


def board_after(moves, deal=1):
    commands = map(engine.parse_command, WINNING_LINES[deal][:moves])
    return position_json(engine.Play.begin(engine.deal(deal)).apply_all(commands).position)


def test_a_rounds_chart_has_its_leaders_and_each_round_stays(cup, alice, bob, carol):
    event = cup(alice, bob, carol, **ROUNDS)
    assert leaders(event) == []
    home = event.start().play(bob, 30, seconds=5).home
    event.play(carol, seconds=20)
    shown = watch(event, carol)
    assert leaders(event) == [("carol", 52), ("bob", home), ("alice", 0)]
    assert (shown["round"], shown["clock_ms"], shown["boards"]) == (1, 25_000, [])
    assert [line["end_ms"] for line in shown["leaders"]] == [25_000, None, None]
    assert shown["leaders"][1]["home_over_time"][-1] == [5000, home]
    assert refusal_of(ask(event, bob)) == (409, "still_playing")
    assert refusal_of(ask(event, round=2)) == (404, "no_such_round")
    for wrong in ("0", "49", "x", "\0", "9" * 30):
        assert ask(event, round=wrong).status_code == 400

    event.win_round(bob).win_round(alice, bob, carol)
    assert event.tournament.is_over
    assert leaders(event) == [("alice", 52), ("bob", 52), ("carol", 52)]
    assert leaders(event, round=1) == [("carol", 52), ("bob", 52)]


def test_boards_come_after_exactly_the_delay_and_run_on_into_the_break(cup, clock, alice, bob):
    event = cup(alice, bob, **BROADCAST).start()
    event.play(alice, 5, seconds=2)
    for seconds, moves in [(7.999, None), (0.001, 0), (1.999, 0), (0.001, 5)]:
        clock.shift(timedelta(seconds=seconds))
        assert boards(watch(event)).get("alice") == (moves if moves is None else board_after(moves))

    event.play(alice)
    event.play(bob)
    assert event.tournament.round_ends_at is None
    assert boards(watch(event, alice)) == {"alice": board_after(5), "bob": board_after(0)}
    assert boards(watch(event.let_pass(9)))["alice"]["foundations"]["S"] == 13
    event.let_pass(11)
    assert (watch(event)["round"], watch(event)["boards"]) == (2, [])


def test_a_board_whose_game_is_over_makes_way_for_the_next(cup, monkeypatch, alice, bob):
    monkeypatch.setattr(watching, "BOARDS", 1)
    event = cup(alice, bob, **BROADCAST).start()
    event.play(alice)
    assert list(boards(watch(event.let_pass(10)))) == ["alice"]
    assert list(boards(watch(event.let_pass(5)))) == ["bob"]


@pytest.mark.parametrize("deals", [2, 9], ids=["in detail", "a step a deal"])
def test_an_open_chart_runs_on_each_players_own_time(cup, alice, bob, carol, deals):
    event = cup(alice, bob, carol, deals=deals).start()
    event.play(alice, seconds=40)
    event.let_pass(600)
    home = event.play(alice, 30, seconds=7).home
    event.play(bob, seconds=3)
    shown = watch(event, bob)
    assert (shown["maximum"], shown["round"], shown["boards"]) == (52 * deals, None, [])
    assert [(e["username"], e["home_over_time"], e["end_ms"]) for e in shown["leaders"]] == [
        ("bob", [[3000, 52]], 3000),
        ("alice", [[40_000, 52], [47_000, 52 + home]], 50_000),
    ]
    assert leaders(event.run_out()) == [("bob", 52), ("alice", 52 + home)]


@pytest.mark.parametrize("terms", [{}, ROUNDS], ids=["open", "rounds"])
def test_a_void_and_a_ban_leave_the_chart(cup, alice, bob, carol, root, terms):
    event = cup(alice, bob, carol, **terms).start()
    game = event.play(alice, seconds=60)
    event.play(bob, seconds=60)
    act(root, "void", game)
    act(root, "ban", bob)
    assert not any(home for _, home in leaders(event))


@pytest.mark.parametrize("terms", [{}, BROADCAST], ids=["open", "rounds"])
def test_its_size_and_queries_do_not_grow_with_the_field(cup, terms):
    def cost(size):
        event = cup(**terms)
        players = User.objects.bulk_create(
            User(username=f"p{size}x{n}", name_key=f"p{size}x{n}") for n in range(size)
        )
        entries = Entry.objects.bulk_create(
            Entry(tournament=event.tournament, player=player) for player in players
        )
        tournament = event.start().tournament
        if not tournament.is_rounds:
            running.deal_to(entries, tournament, 1, tournament.starts_at)
        event.let_pass(15)
        with CaptureQueriesContext(connection) as asked:
            shown = watching.watching_json(tournament)
        return len(asked), len(shown["leaders"]), len(shown["boards"])

    assert cost(10) == cost(100) == ((5, 8, 4) if terms else (2, 8, 0))


@pytest.mark.parametrize("length", [0, 1, 8, 9, 17, 250])
def test_a_thinned_line_keeps_its_order_and_its_end(length):
    points = [[n, n] for n in range(length)]
    thinned = watching._thinned(points, 8)
    assert min(length, 4) <= len(thinned) <= 8
    assert (thinned[-1:], thinned) == (points[-1:], sorted(thinned))


def test_a_private_clubs_tournament_has_no_overlay_even_for_a_member(server, olga, alice, bob):
    club = create_club(owner=olga, name="Hidden", joining="invite")
    club.memberships.create(player=alice)
    event = Cup(olga, alice, club=club.slug, name="Hidden cup")
    assert [ask(event, viewer).status_code for viewer in (alice, bob, None)] == [200, 404, 404]
    page = client_for(alice).get(f"/tournaments/{event.code}/overlay/")
    assert (page.status_code, "Hidden" in page.text) == (404, False)
    assert "overlay-link" not in client_for(alice).get(f"/tournaments/{event.code}/").text
    with Remote(server, alice).socket(f"/ws/tournaments/{event.code}/overlay/") as socket:
        assert socket.close_code() == 4404


def start_a_while_ago(event, seconds):
    start_now(event)
    wait_for(lambda: event.seen_by()["round"], "the first round")
    shift = timedelta(seconds=seconds)
    event.tournament.games.update(started_at=F("started_at") - shift)
    Tournament.objects.filter(code=event.code).update(round_starts_at=F("round_starts_at") - shift)


def test_an_entrant_at_the_table_is_sent_none_of_it_even_by_the_overlay(server, olga, alice, bob):
    event = Cup(olga, alice, bob, **BROADCAST)
    start_a_while_ago(event, 15)
    path = f"/ws/tournaments/{event.code}/"
    with (
        Remote(server, bob).socket(path) as table,
        Remote(server, bob).socket(f"{path}overlay/") as his,
        Remote(server, alice).socket(path) as hers,
        Remote(server).socket(path) as visitors,
    ):
        assert boards(visitors.expect("watching")["watching"])["bob"] == board_after(0, SHORT)
        event.play(alice)
        assert hers.expect("watching")["watching"]["leaders"][0]["home"] == 52
        for socket in (table, his):
            socket.send(type="ping")
            socket.expect("pong")
            assert "watching" not in {message["type"] for message in socket.heard}
        assert "columns" not in json.dumps(his.heard)


def test_the_page_and_the_overlay_follow_a_round_and_keep_it(new_page, olga, alice, bob):
    event = Cup(olga, alice, bob, **BROADCAST | {"starts_in_s": 9000, "break_s": 300})
    page, stream = new_page(viewport=PHONE), new_page()
    page.goto(f"/tournaments/{event.code}/")
    page.get_by_text("Put this on your stream").click()
    stream.goto(page.get_by_role("link", name="the overlay").get_attribute("href"))
    expect(stream.locator("#status")).to_contain_text("Starts in")
    expect(page.locator("#watching")).to_be_hidden()

    start_a_while_ago(event, 15)
    event.play(alice, 5)
    event.play(bob, 7)
    for shown in (page, stream):
        expect(shown.locator(".chart-leads span")).to_have_text(["alice", "bob"])
        expect(shown.locator("canvas")).to_have_count(2)
        assert_accessible(shown)
        assert_fits(shown)

    event.play(bob)
    event.play(alice)
    Tournament.objects.filter(code=event.code).update(
        round_starts_at=F("starts_at"), due_at=F("starts_at")
    )
    event.seen_by()
    wait_for(lambda: event.tournament.round == 2, "the second round")
    event.play(alice)
    event.play(bob)
    expect(stream.locator("#status")).to_contain_text("Final standings")
    expect(page.locator(".chart-story")).to_contain_text("alice was first home.")
    page.get_by_label("The round to chart").select_option("Round 1")
    expect(page.locator(".chart-story")).to_contain_text("bob was first home.")
    expect(page.locator("canvas")).to_have_count(0)
    assert stream.context.cookies() == []
