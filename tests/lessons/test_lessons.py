"""The lessons of learn/_lessons.html, held to the engine and played in a browser."""

from html.parser import HTMLParser
from itertools import pairwise

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from accounts.models import User
from games.engine import DECK, SUITS, Play, Position, legal_moves
from games.engine.rules import auto_play
from games.solver import Verdict, judge
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.races import Room
from tests.support.table import Table


def read_lessons():
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, fields: tag == "article" and found.append(dict(fields))
    parser.feed(render_to_string("learn/_lessons.html"))
    return {lesson["data-name"]: lesson for lesson in found}


LESSONS = read_lessons()


def placings(position):
    """One for each card, as the lessons write them."""
    home = dict(zip(SUITS, position.foundations, strict=True))
    found = [f"{rank}{suit}:home" for suit in SUITS for rank in "A23456789TJQK"[: home[suit]]]
    found += [f"{card}:cell" for card in position.cells if card is not None]
    for column in position.columns:
        found += [f"{card}:{under}" for under, card in pairwise(["column", *column])]
    return found


def after(position, move):
    return Play.begin(position).apply(move).position


def answer_of(lesson):
    """Its moves, and where they lead."""
    position, line = Position.decode(lesson["data-position"]), []
    for placing in lesson["data-answer"].split():
        card = placing[:2]
        for move in legal_moves(position):
            moved = Play.begin(position, autoplay=False).apply(move).position
            if placing in placings(moved) and placing not in placings(position):
                break
        else:
            pytest.fail(f"No legal move takes {card} there.")
        position = after(position, move)
        line.append(str(move))
    return line, position


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_answer_is_a_shortest_way_to_its_goal_and_keeps_the_game_winnable(name):
    lesson = LESSONS[name]
    start, goal = Position.decode(lesson["data-position"]), set(lesson["data-goal"].split())
    assert sorted(placing[:2] for placing in placings(start)) == sorted(map(str, DECK))
    assert auto_play(start)[0] == start

    line, end = answer_of(lesson)
    assert goal <= set(placings(end))
    assert end.is_won or judge(end, budget=5000, compiled=False) is Verdict.WINNABLE
    reached = {start}
    for _ in line[1:]:
        reached |= {after(each, move) for each in reached for move in legal_moves(each)}
    assert not any(goal <= set(placings(each)) for each in reached)


def test_learn_in_the_header_takes_a_visitor_to_the_lessons_and_a_player_to_puzzles(client, alice):
    assert '<a href="/learn/" aria-current="page">Learn</a>' in client.get("/puzzles/").text
    client.force_login(alice)
    assert '<a href="/puzzles/" aria-current="page">Learn</a>' in client.get("/learn/").text


def test_a_visitor_is_offered_the_lessons_and_passes_all_by_keyboard_with_no_connection(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Learn in five minutes").click()
    table = Table(page)
    assert_accessible(page)
    page.context.set_offline(True)
    for name, lesson in LESSONS.items():
        expect(page.locator(f"[data-name={name}] h2")).to_be_focused()
        table.type([move[:2] for move in answer_of(lesson)[0]])
        expect(page.locator(f"[data-name={name}] .lesson-moral")).to_be_visible()
        if name != "win":
            page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Try the puzzles")).to_be_visible()
    expect(page.locator(".lesson-list .is-passed")).to_have_count(8)
    assert not User.objects.exists()


def test_show_me_leads_back_from_a_wrong_move_and_a_reload_keeps_the_progress(new_page):
    page = new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    table = Table(page, "/play/1/")
    page.get_by_role("link", name="Learn in five minutes").click()
    page.wait_for_selector("[data-game=build]")
    table.type("1a")
    table.button("Show the way").tap()
    assert table.marked("is-hinted") == {"9H", "TC"}
    assert table.piles()["a"] == ""
    page.touchscreen.tap(*table.point("9H"))
    expect(table.button("Next lesson")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)

    page.goto("/learn/")
    page.wait_for_selector("[data-game=home]")
    table.button("3. Free cells").tap()
    table.type("5d")
    table.button("Show me").tap()
    assert table.marked("is-hinted") == {"KD", "a"}


def test_a_racer_learns_without_losing_the_seat_and_is_called_back(new_page, alice, bob):
    room, page = Room(alice, bob, countdown_s=30), new_page(bob, reduced_motion="reduce")
    page.goto(f"/races/{room.code}/")
    page.get_by_role("link", name="Learn while you wait").click()
    expect(page.get_by_text("Your seat is kept")).to_be_visible()
    room.do(alice, "start", without_absent=True)
    page.wait_for_url(f"**/races/{room.code}/")
    expect(page.locator("#countdown")).to_be_visible()
