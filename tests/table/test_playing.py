import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games import engine
from games.records.models import Game
from tests.support.browser import assert_accessible
from tests.support.lines import WINNING_LINES
from tests.support.players import start
from tests.support.table import Table


def test_pause_hides_the_cards_stops_the_clock_and_ignores_input(page):
    page.clock.install()
    table = Table(page, "/play/617/")
    table.type("8a")
    corner = table.point("1")
    table.type("p")
    stopped_at = table.part("clock").inner_text()

    table.type("7b z")
    page.mouse.click(*corner)
    page.clock.fast_forward("10:00")

    expect(page.locator("[data-card]:visible")).to_have_count(0)
    assert table.part("clock").inner_text() == stopped_at
    assert table.commands() == ["8a"]
    table.button("Resume").click()
    expect(page.locator("[data-card]:visible")).to_have_count(52)
    page.clock.fast_forward("02:00")
    expect(table.part("clock")).to_contain_text("2:")


def test_restart_asks_first(table):
    table.type("8a7br")
    table.button("Keep playing").click()
    table.type("r")
    table.page.keyboard.press("Enter")

    assert table.commands() == ["8a", "7b", "restart"]
    expect(table.button("Undo")).to_be_disabled()
    table.assert_matches_server()


def test_new_games_by_number_and_at_random(table):
    page, first = table.page, table.game
    table.type("n")
    for wrong in ("", "0", "8589934592", "1e3", "six"):
        page.get_by_label("Deal number").fill(wrong)
        page.get_by_label("Deal number").press("Enter")
        expect(table.part("deal-error")).to_contain_text("from 1 to 8,589,934,591")
    page.get_by_label("Deal number").fill(" #1,000,000 ")
    page.get_by_role("radio", name="2").check()
    page.get_by_label("Auto-play safe cards home").uncheck()
    page.get_by_label("Deal number").press("Enter")

    page.wait_for_url("**/play/1000000/")
    assert (table.game.deal, table.game.free_cells, table.game.autoplay) == (10**6, 2, False)
    assert Game.objects.get(pk=first.pk).status == "abandoned"
    table.assert_matches_server()

    table.type("n")
    page.get_by_role("button", name="An impossible deal can turn up").click()
    expect(table.part("deal")).not_to_have_text("#1000000")
    assert table.game.picked


def test_play_with_no_number_deals_a_classic_game_and_then_resumes_it(page):
    game = Table(page, "/play/").game
    assert game.deal in engine.CLASSIC_DEALS
    assert Table(page, "/play/").game == game


def test_with_auto_play_off_finish_appears_once_the_rest_is_trivial(laid_out):
    columns = ("KC QD", "KD QC", "KH QS", "QH KS")
    table = laid_out(*columns, home=(11,) * 4, terms={"autoplay": False})
    expect(table.button("Finish")).to_be_hidden()
    table.type("4a")
    table.button("Finish").click()

    game = table.saved()
    assert (game.status, game.moves) == ("won", 1)


def test_a_notice_says_when_no_move_is_left(laid_out):
    columns = ("5C 9S", "KC", "KD", "KH", "KS", "3D", "3H", "7C")
    table = laid_out(*columns, cells="9C 9D 9H -")
    expect(table.part("stuck")).to_be_hidden()
    table.type("1d")
    expect(table.part("stuck")).to_be_visible()
    table.button("Take one back").click()
    expect(table.part("stuck")).to_be_hidden()


def test_the_win_screen_has_the_servers_result_and_shares_it(nearly_won):
    table, page = nearly_won, nearly_won.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.type(WINNING_LINES[617][-3:])
    game = table.saved()

    expect(table.part("win-moves")).to_have_text(str(game.moves))
    expect(table.part("win-time")).to_contain_text(f".{game.time_ms // 100 % 10}")
    table.button("Share").click()
    expect(page.get_by_text("are copied")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("I won FreeCell deal 617 in ")
    assert shared.endswith(game.get_absolute_url())
    table.settle()
    assert_accessible(page)


def test_a_game_with_a_limit_counts_down_and_then_takes_no_move(new_page, alice):
    closes_at = timezone.now() + timedelta(minutes=30)
    game = start(alice, 617, kind="race", closes_at=closes_at)
    page = new_page(alice)
    page.clock.install()
    table = Table(page, game.get_absolute_url())
    expect(table.part("clock")).to_contain_text("left")

    page.clock.fast_forward("31:00")
    expect(table.part("clock")).to_have_text("0:00 left")
    table.type("8a")
    assert table.commands() == []


def test_a_deal_that_fails_says_so_and_can_be_tried_again(page):
    fault = {"code": "server_error", "detail": "Something went wrong."}
    page.route("**/api/v1/games/", lambda route: route.fulfill(status=500, json=fault), times=1)
    page.goto("/play/617/")
    expect(page.get_by_text(fault["detail"])).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    assert Table(page).game.deal == 617


def test_a_language_chosen_in_settings_comes_back_to_the_present_deal(table):
    page = table.page
    table.type("n")
    page.get_by_label("Deal number").fill("5")
    page.keyboard.press("Enter")
    page.wait_for_url("**/play/5/")
    table.button("Settings").click()
    page.get_by_role("button", name="Deutsch").click()

    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert Table(page).game.deal == 5
    expect(page.locator("[data-card=TD]")).to_have_attribute("aria-label", re.compile("Karo"))
