from playwright.sync_api import expect

from games.leaderboards.models import Marks
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import play
from tests.support.table import Table


def win_at(table):
    *opening, last = WINNING_LINES[table.game.deal]
    play(table.game, opening)
    table.page.reload()
    Table(table.page).type(last)


def test_a_win_on_deal_1_leads_on_in_order_even_when_the_progress_cannot_be_fetched(new_page):
    page = new_page()
    win_at(table := Table(page, "/play/1/"))
    table.button("Play deal 2 in order").click()
    page.wait_for_url("/play/2/")

    page.route("**/api/v1/in-order/", lambda route: route.abort())
    win_at(table)
    expect(table.part("win")).to_contain_text("2 of 31,999 won")
    table.button("Next deal").click()
    page.wait_for_url("/play/3/")

    table.button("New game").click()
    expect(page.get_by_role("button", name="In order: deal 3")).to_be_focused()
    page.get_by_role("button", name="Random classic deal").click()
    expect(table.part("new-game")).to_be_hidden()
    assert table.game.picked
    assert page.evaluate("JSON.parse(localStorage['freecell:preferences']).in_order") is False


def test_the_order_goes_on_with_the_server_stopped(new_page, start_server, alice):
    alice.preferences = {"in_order": True}
    alice.save()
    Marks.objects.create(player=alice, elsewhere=[[1, 4], [6, 616], [618, 11981]])
    site = start_server()
    page = new_page(alice, base_url=site.url, service_workers="allow", reduced_motion="reduce")
    table = Table(page, "/play/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.wait_for_function("() => localStorage['freecell:in-order:alice']")
    site.stop()

    table.type(WINNING_LINES[5])
    table.button("Next deal").click()
    page.wait_for_url("**/play/617/")
    Table(page, "/play/").type(WINNING_LINES[617])
    expect(table.part("win")).to_contain_text("Next in order: deal 11983")
    expect(table.part("win")).to_contain_text("11982 cannot be won")
    expect(table.part("win")).to_contain_text("11,981 of 31,999 won")
    table.button("Next deal").click()
    page.wait_for_url("**/play/11983/")
    expect(table.part("message")).to_contain_text("11982 cannot be won")


def test_a_visitor_marks_skips_and_unmarks_on_the_page(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/in-order/")
    for typed in ("1,500", "1 to 11981"):
        page.get_by_label("Deals and ranges").fill(typed)
        page.get_by_role("button", name="Mark as won").click()
        expect(page.get_by_text("could mean" if "," in typed else "Marked 11,981")).to_be_visible()
    expect(page.locator("#next")).to_contain_text("11982 cannot be won")

    page.get_by_role("button", name="Skip it for now").click()
    expect(page.locator("#come-back")).to_contain_text("Deal #11983")
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("button", name="Unmark 1–11981").click()
    expect(page.get_by_role("link", name="Play deal 1", exact=True)).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Play deal 11984").click()
    assert Table(page).game.deal == 11984
    assert Marks.objects.get().elsewhere == [[1, 11981]]
