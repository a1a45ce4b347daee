"""In Chromium with its service worker, and a server that is really stopped."""

import re

import pytest
from playwright.sync_api import expect

from frontend.modules import ROOT
from games import engine
from games.records.models import Game
from tests.support.browser import PHONE, assert_accessible, assert_fits, session_cookie, sign_in
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start
from tests.support.server import wait_for
from tests.support.table import Table

LINE = WINNING_LINES[617]
EVERYTHING_KEPT = """async () => {
  const texts = [JSON.stringify(localStorage)];
  for (const name of await caches.keys())
    for (const copy of await (await caches.open(name)).matchAll()) texts.push(await copy.text());
  return texts.join();
}"""


@pytest.fixture
def site(start_server):
    return start_server()


@pytest.fixture
def visit(new_page, site):
    def once(user=None, path="/", **options):
        options |= {"service_workers": "allow", "reduced_motion": "reduce"}
        page = new_page(user, base_url=site.url, viewport=PHONE, **options)
        page.goto(path)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        return page

    return once


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def stored(**terms):
    return wait_for(Game.objects.filter(**terms).first, f"a game with {terms}")


def test_after_one_visit_it_deals_plays_resumes_and_sends_each_game_once(visit, site, alice):
    alice.preferences = {"theme": "dark"}
    alice.save()
    page = visit(alice, "/fair-play/")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    site.stop()
    devtools.send("Network.clearBrowserCache")

    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert_accessible(page)
    assert_fits(page)
    page.get_by_label("Deal number").fill("#617")
    page.keyboard.press("Enter")
    table = Table(page)
    expect(table.part("notices")).to_contain_text("not ranked")
    table.type(LINE[:9])
    before = table.piles()
    page.goto("/play/")
    assert Table(page).piles() == before
    table.type("i")
    expect(table.part("message")).to_contain_text("needs a connection")
    table.type(LINE[9:])
    expect(table.part("win-waiting")).to_contain_text("kept on this device")
    table.button("Next deal").click()
    page.wait_for_url(re.compile(r"/play/\d{1,5}/"))
    table.type("8a")
    expect(table.part("moves")).to_have_text(re.compile("[01]"))

    page.goto("/play/8589934591/")
    table.button("Give it up and play deal 8589934591").click()
    first = " ".join(map(str, engine.deal(8589934591).columns[0]))
    assert Table(page).piles()["1"] == first
    page.goto("/learn/")
    table.button("Show me").click()
    assert table.marked("is-hinted")
    page.goto("/leaderboards/")
    expect(page.get_by_role("heading", name="This page needs a connection")).to_be_visible()
    expect(page.locator("#waiting")).to_contain_text("2 games are waiting")

    waiting = page.evaluate("({...localStorage})")
    site.start()
    reconnect(page)
    expect(page.get_by_role("heading", name="Leaderboards")).to_be_visible()
    stored(deal=8589934591)
    page.evaluate("(all) => Object.assign(localStorage, all)", waiting)
    page.goto("/fair-play/")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('offline:')")
    games = alice.games.filter(offline=True).order_by("started_at")
    assert [game.status for game in games] == ["won", "abandoned", "playing"]
    assert [entry.command for entry in games[0].entries()] == LINE
    assert Game.objects.count() == 3


def test_a_ranked_game_goes_on_and_games_go_to_their_player_after_signing_out(
    visit, site, alice, bob
):
    ranked = play(start(alice, 617), LINE[:-6])
    page = visit(alice, "/play/")
    table = Table(page)
    table.type(LINE[-6:-3])
    table.saved()
    site.stop()
    page.goto("/play/")
    Table(page).type(LINE[-3:])
    expect(table.part("win-waiting")).to_contain_text("Not saved yet")
    page.goto("/play/1/")
    Table(page).type("1a")
    expect(table.part("moves")).to_have_text("1")

    page.context.route("**/games/offline/", lambda route: route.abort())
    site.start()
    reconnect(page)
    assert stored(pk=ranked.pk, status="won").rankable
    page.goto("/accounts/logout/")
    page.locator("main").get_by_role("button", name="Sign out").click()
    page.wait_for_function("() => !localStorage.getItem('freecell:player')")
    assert "alice" not in page.evaluate(EVERYTHING_KEPT)
    sign_in(page, "bob")
    page.context.unroute("**/games/offline/")
    page.goto("/play/")
    assert stored(deal=1, offline=True).player == alice
    assert Table(page).game.player == bob

    page.goto("/daily/")
    page.locator("main form button").first.click()
    daily = Table(page).game
    assert daily.kind == "daily"
    assert daily.id not in page.evaluate(EVERYTHING_KEPT)


def test_a_new_release_takes_over_without_breaking_the_game(visit, site, tmp_path):
    page = visit()
    site.stop()
    table = Table(page, "/play/617/")
    table.type(LINE[:5])

    changed = tmp_path / "changed" / "game"
    changed.mkdir(parents=True)
    for name in ("page.js", "giving-up.js"):
        (changed / name).write_text((ROOT / "game" / name).read_text() + "window.isNew = true;")
    site.environment["FREECELL_TEST_RELEASE"] = str(tmp_path)
    site.start()
    page.evaluate("() => { navigator.serviceWorker.oncontrollerchange = () => (window.took = 1); }")
    page.context.new_page().goto("/fair-play/")
    page.wait_for_function("() => window.took")
    stored(offline=True)
    table.type(LINE[5:10])
    assert table.commands() == LINE[:10]

    site.stop()
    # The old page's own script, which it has not loaded yet and the server no longer has.
    assert page.evaluate("import('/static/game/giving-up.js').then(() => !window.isNew)")
    page.reload()
    Table(page).type(LINE[10:])
    assert page.evaluate("window.isNew")
    site.start()
    reconnect(page)
    assert [entry.command for entry in stored(status="won").entries()] == LINE


def test_without_a_worker_an_open_table_still_deals_and_sends(new_page, alice):
    page = new_page(alice, reduced_motion="reduce")
    page.add_init_script(
        "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks"
    )
    table = Table(page, "/play/1/")
    page.context.set_offline(True)
    table.type("n")
    page.get_by_label("Deal number").fill("617")
    page.keyboard.press("Enter")
    expect(table.part("caption")).to_have_text("Offline")
    page.wait_for_function("() => !document.activeElement.closest('dialog')")
    table.type(LINE)
    page.context.set_offline(False)
    expect(table.button("Share")).to_be_visible()
    assert table.game.offline


@pytest.mark.parametrize("played", [LINE, LINE[:6]])
def test_moves_are_kept_if_another_device_deals_meanwhile(new_page, alice, played):
    page = new_page(alice, reduced_motion="reduce")
    table = Table(page, "/play/617/")
    page.context.set_offline(True)
    table.type(played)
    expect(table.part("saving")).to_have_text("Not saved yet")
    start(alice, 1)
    page.context.set_offline(False)
    expect(page.locator(".toast").first).to_contain_text("kept as an offline game")
    page.goto("/fair-play/")
    assert [entry.command for entry in stored(offline=True).entries()] == played


def test_the_browser_deals_as_the_engine_does(page):
    numbers = [1, 617, 11982, 10**6, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 5, 2**33 - 1]
    numbers += range(7, 2**33, 2**33 // 300)
    page.goto("/how-to-play/")
    script = "async (all) => all.map((await import('/static/game/rules/deals.js')).columnsOf)"
    dealt = [[list(map(str, column)) for column in engine.deal(n).columns] for n in numbers]
    assert page.evaluate(script, numbers) == dealt


@pytest.mark.parametrize("language", ["de", "ja"])
def test_a_members_first_visit_is_under_130_kb_before_the_worker(new_page, alice, language):
    page = Table(new_page(alice, locale=language), "/play/617/").page
    page.wait_for_load_state("networkidle")
    assert any("/catalogues/" in request.url for request in page.requests())
    sizes = [request.sizes() for request in page.requests()]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 130_000


def won_unsent(new_page, alice):
    """Alice's ranked game, won on a page that cannot send its moves."""
    game = play(start(alice, 617), LINE[:-3])
    table = Table(new_page(alice, reduced_motion="reduce"), "/play/")
    table.page.context.route("**/moves/", lambda route: route.abort())
    return game, table


def test_a_second_tab_does_not_overwrite_an_unsent_win(new_page, alice):
    game, first = won_unsent(new_page, alice)
    second = Table(first.page.context.new_page(), "/play/")
    first.type(LINE[-3:])
    expect(first.part("saving")).to_have_text("Not saved yet")
    first.page.close()
    second.type(LINE[-3])
    expect(second.part("win")).to_be_visible()
    second.page.context.unroute("**/moves/")
    stored(pk=game.pk, status="won")


def test_a_win_in_a_game_ended_elsewhere_waits_for_its_own_player(new_page, alice, bob, server):
    _, table = won_unsent(new_page, alice)
    page = table.page
    table.type(LINE[-3:])
    expect(table.part("saving")).to_have_text("Not saved yet")
    start(alice, 1)
    page.goto("about:blank")
    for player in (bob, alice):
        cookie = {"name": "sessionid", "value": session_cookie(player), "url": server.url}
        page.context.add_cookies([cookie])
        page.goto("/fair-play/", wait_until="networkidle")
    assert stored(offline=True).player == alice


def test_a_visitors_game_survives_a_lost_answer(new_page):
    page = new_page(reduced_motion="reduce")
    page.route("**/api/v1/games/", lambda route: route.abort())
    page.route("**/me/guest/", lambda route: route.abort())
    table = Table(page, "/play/617/")
    table.type(LINE[:8])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/games/offline/", lose_the_answer, times=1)
    with page.expect_event("requestfailed", lambda request: "/offline/" in request.url):
        page.unroute("**/me/guest/")
        reconnect(page)
    table.type(LINE[8:])
    reconnect(page)
    expect(table.button("Share")).to_be_visible()
    assert Game.objects.get().status == "won"


def test_a_stuck_solver_is_not_taken_for_being_offline(new_page, alice):
    table = Table(new_page(alice), "/play/617/")
    refusal = {"code": "unavailable", "detail": "The solver does not answer."}
    table.page.route("**/games/winnable/", lambda route: route.fulfill(status=503, json=refusal))
    table.type("n")
    table.page.locator("[name=difficulty]").select_option("easy")
    table.page.get_by_role("button", name="Random classic deal").click()
    expect(table.part("deal-error")).to_have_text(refusal["detail"])
