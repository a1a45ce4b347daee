"""The page keeps its state, and tells the truth about what is wrong."""

import re
from datetime import timedelta

import time_machine
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.engine import Play, deal, parse_command
from games.records.models import Game
from tests.support.browser import sign_in
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start
from tests.support.server import wait_for
from tests.support.table import Table

LINE = WINNING_LINES[617]


def one_move_from_winning(new_page, player):
    play(start(player, 617), LINE[:-1])
    return Table(new_page(player), "/play/617/")


def test_a_reload_and_back_keep_the_win_screen(new_page, alice):
    table = one_move_from_winning(new_page, alice)
    page = table.page
    table.type(LINE[-1])
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("link", name="Play this deal")).to_be_visible()

    for arrive in (page.go_back, page.reload):
        arrive()
        expect(table.part("win-moves")).to_have_text(str(alice.games.get().moves))
        expect(table.button("Next deal")).to_be_visible()
    assert Table(page, "/play/617/").game.status == "playing"


def test_a_reload_shows_a_win_that_was_made_on_another_device(new_page, alice):
    table = one_move_from_winning(new_page, alice)
    play(table.game, LINE[-1:])
    table.page.reload()
    expect(table.button("Next deal")).to_be_visible()
    assert alice.games.count() == 1


def test_a_reload_keeps_the_pause_and_its_clock(new_page, alice):
    table = Table(new_page(alice), "/play/617/")
    table.type("8ap")
    game, stopped_at = table.saved(), table.part("clock").inner_text()
    Game.objects.update(started_at=game.started_at - timedelta(hours=1))

    table.page.reload()
    expect(table.part("paused")).to_be_visible()
    expect(table.page.locator("[data-card]:visible")).to_have_count(0)
    assert table.part("clock").inner_text() == stopped_at
    table.button("Resume").click()
    table.page.reload()
    expect(table.page.locator("[data-card]:visible")).to_have_count(52)
    expect(table.part("clock")).to_have_text(re.compile(r"^\d:\d\d$"))


def test_next_deal_keeps_the_free_cells_and_the_difficulty_through_a_reload(new_page, alice):
    table = Table(new_page(alice), "/play/5/")
    page, asked = table.page, []

    def deal_without_the_solver(route):
        asked.append(route.request.post_data_json)
        game = start(alice, 738291, free_cells=asked[-1]["free_cells"])
        route.fulfill(response=page.request.get(f"/api/v1/games/{game.id}/"))

    page.route("**/games/winnable/", deal_without_the_solver)
    table.type("n")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Random deals").select_option("medium")
    page.get_by_role("button", name="Random from the whole range").click()
    page.wait_for_url("**/play/738291/")
    first = table.game
    page.reload()
    Table(page).part("win-actions").locator("[data-action=next]").dispatch_event("click")
    expect(page.locator("[data-game]")).not_to_have_attribute("data-game", first.id)

    kind = {"pool": "all", "free_cells": 3, "difficulty": "medium"}
    assert asked == [{**kind, "autoplay": True, "give_up": []}] * 2
    table.type("n")
    expect(page.get_by_role("radio", name="3")).to_be_checked()
    expect(page.get_by_label("Random deals")).to_have_value("medium")


def test_a_preference_changed_offline_stands_and_is_sent_by_any_page(new_page, alice):
    alice.preferences = {"theme": "dark"}
    alice.save()
    table = Table(new_page(alice), "/play/617/")
    page = table.page
    page.route("**/me/preferences/", lambda route: route.abort())
    table.button("Settings").click()
    page.get_by_role("radio", name="Light").check()
    with page.expect_event("requestfailed"):
        page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")

    page.unroute("**/me/preferences/")
    page.goto("/fair-play/")
    wait_for(lambda: alice.refresh_from_db() or alice.preferences == {"theme": "light"}, "it")
    page.wait_for_function("() => !localStorage.getItem('freecell:unsent-preferences')")


def test_play_on_from_here_follows_the_auto_play_preference(new_page, alice):
    reached = Play.begin(deal(617))
    for move in LINE[:40]:
        reached = reached.apply(parse_command(move))
    page, line = new_page(alice), LINE[:40]

    # Each game's moves are pasted for the next, which has auto-play the other way.
    for autoplay, at_the_end in ((False, True), (True, True), (False, False)):
        alice.preferences = {"autoplay": autoplay}
        alice.save()
        page.goto(f"/analysis/#board=617&solution={'+'.join(line)}")
        if at_the_end:
            page.get_by_role("button", name="Last move").click()
        has_a_game = alice.games.exists()
        page.get_by_role("button", name="Play on from here").click()
        if has_a_game:
            page.get_by_role("button", name="Give it up and play on from here").click()
        game = Table(page).game
        assert game.autoplay == autoplay
        assert game.as_play().position == (reached.position if at_the_end else deal(617))
        line = [entry.command for entry in game.entries()]


def test_an_ended_session_is_named_and_its_moves_follow_signing_in(new_page, alice):
    table = Table(new_page(alice), "/play/617/")
    page, game = table.page, table.game
    Session.objects.all().delete()
    table.type("8a")
    expect(table.part("refused")).to_contain_text("no longer signed in as alice")
    table.type("n")
    page.keyboard.press("Enter")
    expect(table.part("deal-error")).to_contain_text("no longer signed in as alice")

    page.keyboard.press("Escape")
    page.goto("/how-to-play/")
    sign_in(page, "alice")
    wait_for(lambda: Game.objects.get(pk=game.pk).version == 1, "the move")


def test_a_hint_without_a_connection_says_so_and_works_afterwards(table):
    page = table.page
    page.context.set_offline(True)
    table.button("Hint").click()
    expect(table.part("message")).to_contain_text("The solver needs a connection")

    page.context.set_offline(False)
    table.button("Hint").click()
    expect(page.get_by_role("dialog", name="Ask the solver?")).to_be_visible()


def test_a_toast_can_be_seen_and_pressed_over_a_dialog(table):
    page = table.page
    show = """async (text) => {
      const { toast } = await import("/static/site/toast.js");
      const button = Object.assign(document.createElement("button"), { textContent: text });
      const shown = toast("News", { actions: [button], seconds: 60 });
      button.onclick = () => shown.remove();
    }"""
    page.evaluate(show, "Before")
    table.button("Settings").click()
    for name in ("During", "Outlasting"):
        page.evaluate(show, name)
    for name in ("Before", "During"):
        table.button(name).click()
    expect(table.part("settings")).to_be_visible()
    page.keyboard.press("Escape")
    table.button("Outlasting").click()
    expect(page.locator(".toast")).to_have_count(0)


def test_the_win_screen_asks_again_for_a_rank_that_is_pending(new_page, alice):
    table = one_move_from_winning(new_page, alice)
    pending = {"state": "pending", "detail": "In a moment.", "places": [], "streak": None}
    table.page.route("**/standing/", lambda route: route.fulfill(json=pending), times=1)
    table.type(LINE[-1])
    expect(table.page.locator("[data-standing=ranked]")).to_contain_text("By time1st")


def test_a_guest_finds_why_their_win_was_held(table, settings):
    settings.FREECELL_FAIR_PLAY = True
    page, game = table.page, table.game
    with time_machine.travel(game.started_at + timedelta(seconds=1)):
        play(game, LINE)
    page.reload()
    page.get_by_role("link", name="See why").click()
    expect(page.get_by_text("ms a move are held")).to_be_visible()

    for path in (game.get_absolute_url(), "/profile/"):
        page.goto(path)
        for name in (re.compile("Await.* review"), "Notices"):
            expect(page.get_by_role("link", name=name)).to_have_attribute("href", "/notices/")
