import re

from playwright.sync_api import expect

from games.learning.models import Rush
from games.learning.services import stock
from games.records.models import Game
from games.records.services.ending import abandon
from tests.puzzles.support import losing_line, right_answer, wrong_move
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.players import play, start
from tests.support.table import Table


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(table, moves):
    """Into an empty column, the keyboard takes a run's length between the two piles."""
    for move in moves:
        is_counted = move[:2].isdigit() and not table.piles()[move[1]]
        table.type(f"{move[0]}v{move[3:] or 1}{move[1]}" if is_counted else move)


def on_show(page):
    return re.search(r"/puzzles/(\w+)/", page.url)[1]


def test_a_visitor_misses_sees_why_tries_again_and_goes_on_and_back(new_page):
    stock.stock_up()
    first = stock.shipped()[0].name()
    page = new_page(viewport=PHONE)
    table, title = Table(page, f"/puzzles/{first}/"), page.locator("#task h2")
    expect(title).to_have_text("Save the game")
    assert_accessible(page)

    page.route("**/attempt/", lambda route: route.abort(), times=1)
    enter(table, [wrong_move(first)])
    press(page, "Send it again")
    expect(title).to_have_text("That loses")
    expect(page.locator("#extra")).to_contain_text("0/1")
    assert_fits(page)
    press(page, "Show why")
    expect(table.part("moves")).not_to_have_text("0")
    press(page, "Try again")
    enter(table, [wrong_move(first)])
    expect(title).to_have_text("That loses")
    table.type("z")
    expect(title).to_have_text("Save the game")
    enter(table, right_answer(first))
    expect(title).to_have_text("Solved")

    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.get_by_label("Next puzzles").select_option("finish")
    press(page, "Next puzzle")
    expect(title).to_contain_text("Win in")
    enter(table, right_answer(on_show(page)))
    expect(title).to_have_text("Solved")
    expect(page.locator("#extra")).to_contain_text("1/2")
    page.go_back()
    expect(title).to_have_text("That loses")
    page.reload()
    expect(page.get_by_label("Next puzzles")).to_have_value("finish")
    assert not Game.objects.exists()


def test_a_rush_survives_a_reload_and_ends_on_the_board(new_page, alice):
    page = new_page(alice, viewport=PHONE)
    page.goto("/puzzles/rush/")
    expect(page.get_by_role("link", name="Lessons")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Nobody has a score yet")).to_be_visible()
    press(page, "Start the rush")
    expect(page.locator(".puzzle-notes")).to_be_focused()
    enter(Table(page), right_answer(Rush.objects.get().puzzles[-1]))
    expect(page.locator("#task")).to_contain_text("Right. 1 solved.")
    page.reload()
    for misses in range(3):
        expect(page.locator("#extra li")).to_have_count(1 + misses)
        press(page, "Skip, for a miss")
    expect(page.locator(".rush-result")).to_contain_text("1 puzzle solved")
    expect(page.locator("#overview")).to_be_focused()
    expect(page.locator("tr.mine")).to_contain_text("alice")
    assert_accessible(page)


def test_a_player_is_told_what_their_mistake_costs_before_they_try_it(new_page, alice, mining):
    abandon(play(start(alice, 617), line := losing_line()))
    stock.mine_puzzles()
    page = new_page(alice, viewport={"width": 1000, "height": 700})
    page.goto("/puzzles/mistakes/")
    expect(page.locator(".notice")).to_contain_text("marked as assisted")
    assert_accessible(page)
    assert_fits(page)
    press(page, "Try it, as help: Deal #617")
    enter(Table(page), line[-1:])
    expect(page.locator("#task h2")).to_have_text("That loses")
