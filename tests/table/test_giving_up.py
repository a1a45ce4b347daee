"""No page ends a game until its player has been told the cost, and has chosen."""

import json

import pytest
from playwright.sync_api import expect

from common.days import today
from games.records.models import Game
from games.tournaments.daily import start_daily
from games.tournaments.models import Daily
from tests.support.browser import PHONE_SIDEWAYS, assert_accessible, sign_in
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start, win
from tests.support.table import Table

LINE = WINNING_LINES[617]


@pytest.fixture
def daily(db):
    return Daily.objects.create(day=today(), deal=1)


def question(page):
    return page.get_by_role("dialog", name="You have a game in progress")


def status_of(game):
    return Game.objects.get(pk=game.pk).status


def leave_unsent(page, game, moves):
    left = json.dumps({"version": game.version, "moves": moves, "at": 1766000000000})
    key = f"freecell:unsaved:{game.id}"
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, left])


def test_a_link_back_and_a_reload_ask_before_they_end_a_game(new_page, alice):
    win(alice, picked=True)
    page = new_page(alice)
    assert Table(page, "/play/5/").game.deal == 5
    page.goto("/how-to-play/")
    running = play(start(alice, 617, picked=True), ["8a", "undo"])

    for arrive in (page.go_back, page.reload, lambda: page.goto("/play/2/")):
        arrive()
        expect(question(page)).to_contain_text("a loss and ends your winning streak of 1")
    assert_accessible(page)
    page.keyboard.press("Enter")
    assert Table(page).game == running

    page.goto("/play/5/")
    expect(question(page)).to_be_visible()
    page.keyboard.press("Escape")
    assert Table(page).game == running

    page.goto("/play/5/")
    page.get_by_role("button", name="Give it up and play deal 5").click()
    assert Table(page).game.deal == 5
    assert status_of(running) == "abandoned"


def test_a_stale_table_asks_about_the_game_on_another_device(new_page, alice):
    table = Table(new_page(alice), "/play/5/")
    elsewhere = play(start(alice, 617), ["8a"])
    table.type("n")
    table.page.keyboard.press("Enter")
    expect(question(table.page)).to_contain_text("Deal 617, after 1 move.")
    assert status_of(elsewhere) == "playing"

    table.button("Give it up and deal again").click()
    expect(table.part("new-game")).to_be_hidden()
    assert status_of(elsewhere) == "abandoned"


def test_moves_that_wait_in_the_browser_are_at_stake_too(new_page, alice, daily):
    page = new_page(alice)
    page.goto("/daily/")
    leave_unsent(page, start(alice, 617), ["8a"])
    page.get_by_role("button", name="Play today’s deal").click()
    expect(page.get_by_text("Deal 617, after 1 move.")).to_be_visible()
    assert_accessible(page)

    leave_unsent(page, start(alice, 5), ["2a"])
    page.goto("/play/2/")
    expect(question(page)).to_contain_text("Deal 5, after 1 move.")


def test_new_game_on_an_unmoved_daily_shows_the_cost_on_a_phone_held_sideways(
    new_page, alice, daily
):
    attempt, _ = start_daily(player=alice)
    table = Table(new_page(alice, viewport=PHONE_SIDEWAYS), "/play/")
    table.type("n")
    expect(table.part("leaving")).to_contain_text("your one attempt at today’s daily deal")
    for shown in (
        table.part("new-game").locator("[role=alert]:visible, button, input, select").all()
    ):
        expect(shown).to_be_in_viewport(ratio=1)

    table.page.keyboard.press("Enter")
    expect(table.part("new-game")).to_be_hidden()
    assert status_of(attempt) == "abandoned"


def test_new_game_asks_if_it_could_not_show_the_cost(table):
    table.type("8a")
    game = table.saved()
    table.page.route("**/standing/", lambda route: route.abort(), times=1)
    with table.page.expect_event("requestfailed"):
        table.type("n")
    table.page.keyboard.press("Enter")
    expect(question(table.page)).to_contain_text("counts as a loss")
    assert status_of(game) == "playing"


def test_a_link_to_a_deal_does_not_pass_an_import_off_as_it(new_page, alice):
    play(start(alice, 617, rankable=False), LINE[:20])
    page = new_page(alice)
    page.goto("/play/617/")
    expect(question(page)).to_contain_text("An imported position of deal 617, after 20 moves.")
    page.get_by_role("button", name="Give it up and play deal 617").click()
    game = Table(page).game
    assert (game.version, game.rankable) == (0, True)


def test_a_game_set_aside_by_signing_in_is_announced_found_and_given_up(table, alice):
    page, accounts = table.page, play(start(alice, 5), ["2a"])
    table.type("8a")
    guests = table.saved()
    sign_in(page, "alice")
    expect(page.get_by_text("waits on the home page")).to_be_visible()
    assert Table(page).game == accounts
    assert Table(page, "/play/617/").game == guests

    page.goto("/")
    expect(page.get_by_role("link", name="Take it up again")).to_have_attribute(
        "href", guests.get_absolute_url()
    )
    page.get_by_role("button", name="Give it up").click()
    expect(page.get_by_role("dialog")).to_contain_text("counts as a loss")
    page.get_by_role("dialog").get_by_role("button", name="Give it up").click()
    expect(page.get_by_text("Another game is waiting")).to_be_hidden()
    assert (status_of(guests), status_of(accounts)) == ("abandoned", "playing")


def test_any_page_sends_a_win_that_was_made_offline(new_page, alice):
    page = new_page(alice)
    page.goto("/how-to-play/")
    for path in ("/", "/players/alice/games/", "/fair-play/"):
        game = play(start(alice, 617), LINE[:-3])
        leave_unsent(page, game, LINE[-3:])
        page.goto(path)
        result = page.get_by_role("link", name="See your result")
        expect(result).to_have_attribute("href", f"/games/{game.id}/?result")
        expect(page.get_by_text("Carry on")).to_be_hidden()
        assert page.locator(".games tbody tr").count() == (2 if "games" in path else 0)
        assert status_of(game) == "won"
