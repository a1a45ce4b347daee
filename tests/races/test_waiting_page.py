"""What the room's page says about idle players, forfeits and guests, in Chromium."""

import re

from playwright.sync_api import expect

from games.races.models import Race
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.races import Room
from tests.support.table import Table

# A tab in the background is hidden, and is given no frames.
IN_THE_BACKGROUND = """
  Object.defineProperty(document, "hidden", { value: true });
  window.requestAnimationFrame = () => 0;
  window.notes = 0;
  OscillatorNode.prototype.stop = () => window.notes++;
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_idle_host_is_asked_and_then_told_how_to_come_back(enter, alice, bob):
    room = Room(alice, visibility="public").let_pass(60).seat(bob)
    hers, his = enter(room, alice, viewport=PHONE), enter(room, bob)
    expect(hers.locator("#waiting")).to_contain_text(re.compile(r"\d+ s\s+Are you there\?"))
    expect(hers).to_have_title(re.compile("Are you there"))
    expect(button(hers, "I’m ready")).to_be_visible()
    expect(hers.locator("#lobby-hint")).not_to_contain_text("Everyone is ready")
    expect(his.locator("#waiting")).to_contain_text("gives up their seat")
    expect(his.locator("#lobby-hint")).to_have_text("Waiting for the host to answer.")
    assert_accessible(hers)
    assert_fits(hers)

    run_out(room)
    expect(hers.locator("#outcome")).to_contain_text("You were not ready in time")
    expect(his.locator("h1")).to_have_text("Your race")
    button(hers, "Join the race").click()
    expect(hers.locator("#outcome")).to_be_hidden()


def test_a_thinking_racer_answers_by_a_press_or_a_move_and_an_idle_one_is_told(enter, alice, bob):
    room = Room(alice, bob, deal=617, best_of=3).run().finish(alice)
    table = Table(enter(room, bob, viewport=PHONE))
    warning = table.page.locator("#waiting")
    for answer in (
        button(table.page, "I’m still here").click,
        lambda: table.type(WINNING_LINES[617][:1]),
    ):
        room.let_pass(31)
        expect(warning).to_contain_text("Others are waiting")
        answer()
        expect(warning).to_be_hidden()

    room.let_pass(31)
    expect(warning).to_be_visible()
    assert_accessible(table.page)
    run_out(room)
    expect(table.page.locator("#outcome")).to_contain_text("Press Next deal to play on")


def test_the_last_one_playing_is_told_the_cost_and_ends_the_race_as_its_winner(enter, alice, bob):
    room = Room(alice, bob).run(deal=617)
    room.do(alice, "forfeit")
    page = enter(room, bob)
    button(page, "End as winner").click()
    expect(page.get_by_role("dialog")).to_contain_text("The deal is not won")
    button(page, "End the race").click()
    expect(page.locator("h1")).to_have_text("You won the race")
    expect(page.locator("#places .mine")).to_contain_text("Last one playing")


def test_the_countdown_is_heard_in_a_background_tab(new_page, alice, bob):
    room = Room(alice, bob, deal=617, countdown_s=30)
    page = new_page(alice)
    page.goto(f"/races/{room.code}/")
    expect(button(page, "Start the race")).to_be_enabled()
    page.locator("h1").click()
    page.evaluate(f"() => {{ {IN_THE_BACKGROUND} }}")
    room.do(alice, "start")
    expect(page).to_have_title(re.compile(r"Starting in \d+"))
    assert page.evaluate("window.notes") > 0


def test_a_guest_who_hosts_chooses_a_nickname_and_undoes_a_block(new_page, bob):
    page = new_page(viewport=PHONE)
    page.goto("/races/")
    page.get_by_role("button", name="Race a friend").click()
    page.get_by_label("Choose a nickname").fill("Aunt May")
    button(page, "Rename me").click()
    expect(page.locator("#seats")).to_contain_text("Aunt May")

    Room.at(Race.objects.get().code).do(bob, "chat", text="Hurry up")
    page.reload()
    page.locator("#chat-log").get_by_text("Hurry up").click()
    button(page, "Block").click()
    button(page.get_by_role("dialog"), "Block").click()
    page.get_by_role("link", name="Blocked players").click()
    expect(button(page, "Unblock: bob")).to_be_visible()
    assert_accessible(page)
    button(page, "Unblock: bob").click()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()


def run_out(room):
    room.let_pass(room.seen_by()["wait_ends_in_ms"] / 1000)


def test_a_held_win_says_so_beside_its_place(enter, alice, bob, settings):
    settings.FREECELL_FAIR_PLAY = True
    room = Room(alice, bob, deal=617).run().finish(alice)
    room.do(bob, "forfeit")
    page = enter(room, alice)
    page.get_by_role("link", name="See why").click()
    expect(page.locator("main")).to_contain_text("ms a move")
