from itertools import pairwise

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games import engine
from tests.support.browser import PHONE, assert_accessible
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start
from tests.support.server import wait_for
from tests.support.table import Table

LONGEST_COLUMN = "2C 2D 3C 3D 4C 4D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SCREENS = [(360, 640), (640, 360), (844, 390), (390, 844), (768, 1024), (1280, 600), (3840, 2160)]

# Each card's box, and how far down it the rank and the suit are drawn.
MEASURE = """(cards) => cards.map((code) => {
  const card = document.querySelector(`[data-card="${code}"]`);
  const source = decodeURIComponent(card.querySelector("img").src.split(",")[1]);
  const art = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const { top, bottom, width, height } = card.getBoundingClientRect();
  const size = { width: `${width}px`, height: `${height}px` };
  Object.assign(art.style, { position: "fixed", top: 0, ...size });
  document.body.append(art);
  const rank = art.querySelector(":scope > path[stroke]");
  const boxes = [rank, rank.nextSibling].map((path) => path.getBoundingClientRect());
  art.remove();
  return {
    top,
    bottom,
    indexEnds: top + Math.max(...boxes.map((box) => box.bottom)),
    indexHeight: Math.min(...boxes.map((box) => box.height)),
  };
})"""
SCROLLED = """() => [document.documentElement, document.body].some((element) =>
  element.scrollTop || element.scrollHeight > innerHeight || element.scrollWidth > innerWidth)"""
# The elements in which a text is split over lines, or is not all in view.
BROKEN = """(text) => [...document.querySelectorAll("body :not(script)")].filter((element) =>
  [...element.childNodes].some((node) => {
    const at = node.data?.indexOf(text) ?? -1;
    if (at < 0) return false;
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + text.length);
    const [line, ...more] = range.getClientRects();
    const edge = Math.min(innerWidth, element.getBoundingClientRect().right + 1);
    return line && (more.length > 0 || line.right > edge);
  })).map((element) => element.outerHTML)"""
LAST_DEAL = "8589934591"


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    table.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    table.settle()


@pytest.mark.parametrize("large_print", [False, True])
def test_the_longest_column_can_be_read_on_every_screen_and_nothing_scrolls(
    laid_out, alice, large_print
):
    User.objects.filter(pk=alice.pk).update(preferences={"large_print": large_print})
    table = laid_out(LONGEST_COLUMN, "KC", "KD", "KH", has_touch=True)
    page = table.page

    for width, height in SCREENS:
        resize(table, width, height)
        cards = page.evaluate(MEASURE, LONGEST_COLUMN.split())
        for card, above in pairwise(cards):
            assert card["indexEnds"] <= above["top"], (width, height)
            assert card["indexHeight"] >= 8, (width, height)
        stage = table.part("stage").bounding_box()
        assert cards[-1]["bottom"] <= stage["y"] + stage["height"] <= height

        x, y = table.point("AS")
        table.touch("Start", (x, y))
        table.touch("Move", (x, y - 120))
        expect(page.locator(".is-dragged")).to_have_count(1)
        assert not page.evaluate(SCROLLED), (width, height)
        table.touch("Cancel")
        expect(page.locator(".is-dragged")).to_have_count(0)


def test_a_deal_spreads_down_an_upright_screen_with_the_buttons_below(table):
    for width, height in [(360, 640), (390, 844), (820, 1180), (1024, 1366)]:
        resize(table, width, height)
        (last,) = table.page.evaluate(MEASURE, [table.piles()["1"][-2:]])
        stage, undo = table.part("stage").bounding_box(), table.button("Undo").bounding_box()
        assert last["bottom"] - stage["y"] >= 0.72 * stage["height"], (width, height)
        assert undo["y"] >= stage["y"] + stage["height"], (width, height)


def test_a_spread_column_seldom_closes_up_as_it_grows(laid_out):
    column = "2C 2D 3C 3D 4C 4D KS"
    table = laid_out(column, "7H 9S", "8S TH", "JS", "QH", "KC", "KD", "KH", viewport=PHONE)
    heights = []
    for move in ("", "51", "41", "31", "21"):
        table.type(move)
        heights.append(table.point("KS")[1])

    assert table.piles()["1"] == f"{column} QH JS TH 9S"
    assert heights[0] == heights[1] == heights[2] > heights[3] == heights[4]


def test_large_print_fills_the_visible_strip(table):
    def strips():
        cards = table.page.evaluate(MEASURE, table.piles()["1"].split())
        return [(card, above["top"] - card["top"]) for card, above in pairwise(cards)]

    resize(table, 1440, 900)
    usual = max(card["indexHeight"] for card, _ in strips())
    table.button("Settings").click()
    table.page.get_by_label("Large-print").check()
    assert min(card["indexHeight"] for card, _ in strips()) >= 1.5 * usual

    for size in [(1440, 900), (360, 640), (390, 844), (640, 360)]:
        resize(table, *size)
        for card, strip in strips():
            assert 0.7 * strip <= card["indexEnds"] - card["top"] <= strip, size


def test_a_ten_digit_number_is_whole_and_on_one_line(new_page, alice):
    def check(part):
        expect(part).to_contain_text(LAST_DEAL)
        for size in [(320, 568), (360, 640), (640, 360)]:
            resize(table, *size)
            assert page.evaluate(BROKEN, LAST_DEAL) == [], size

    # No line is known for the last deal, so its number is put on another's cards.
    game = start(alice, int(LAST_DEAL), layout=engine.deal(617))
    play(game, WINNING_LINES[617][:-1])
    table = Table(new_page(alice), game.get_absolute_url())
    page = table.page
    check(table.part("deal"))
    page.goto("/play/5/")
    check(page.locator("dialog[open]"))
    Table(page, game.get_absolute_url()).type(WINNING_LINES[617][-1])
    check(table.part("win-deal"))
    table.saved()
    Table(page, game.get_absolute_url())
    check(page.get_by_role("heading", level=1))


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}]
)
def test_the_table_and_its_dialogs_are_accessible(new_page, options):
    table = Table(new_page(**options), "/play/617/")
    assert_accessible(table.page)
    for action in ("newGame", "help", "settings"):
        table.page.locator(f".tool[data-action={action}]").dispatch_event("click")
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")


def test_a_members_first_visit_is_small_and_asks_no_other_host(new_page, alice, server):
    page = Table(new_page(alice), "/play/617/").page
    page.wait_for_load_state("networkidle")
    requests = page.requests()

    assert all(request.url.startswith(server.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 130_000
    assert "default-src 'self'" in requests[0].response().headers["content-security-policy"]


def test_reduced_motion_animates_nothing(new_page):
    page = new_page(reduced_motion="reduce")
    page.add_init_script("Element.prototype.animate = () => { throw new Error('animated'); }")
    table = Table(page, "/play/617/")
    table.type("8a 8a")
    table.assert_matches_server()


def test_preferences_apply_at_once_and_follow_the_account(new_page, alice):
    def looks(table):
        root = table.page.locator("html")
        paper = table.page.locator("[data-card=KS] .card-paper").evaluate(
            "(picture) => getComputedStyle(picture).backgroundColor"
        )
        foundations_first = table.point("S") < table.point("a")
        themes = (root.get_attribute("data-theme"), root.get_attribute("data-felt"))
        return *themes, paper, foundations_first

    table = Table(new_page(alice), "/play/617/")
    assert looks(table) == (None, None, "rgb(255, 253, 248)", False)
    table.button("Settings").click()
    for label in ("Dark", "Wine"):
        table.page.get_by_label(label, exact=True).check()
    for label in ("Colour-blind", "Left-handed"):
        table.page.get_by_label(label).check()
    chosen = ("dark", "wine", "rgb(37, 43, 58)", True)
    assert looks(table) == chosen

    wait_for(lambda: len(User.objects.get(pk=alice.pk).preferences) == 4, "the preferences")
    assert looks(Table(new_page(alice), "/play/617/")) == chosen


def test_sounds_can_be_turned_off(page):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    table = Table(page, "/play/617/")
    table.type("8a")
    page.wait_for_function("() => notes > 0")
    table.button("Settings").click()
    page.get_by_label("Sounds").uncheck()
    page.keyboard.press("Escape")
    heard = page.evaluate("notes")

    table.type("7b")
    assert table.commands() == ["8a", "7b"]
    assert page.evaluate("notes") == heard


def test_unknown_preference_values_are_refused(alice):
    client = client_for(alice)
    for wrong in ({"felt": "plaid"}, {"sound": "loud"}, {"tap": None}, {"theme": ["dark"]}):
        response = client.patch("/api/v1/me/preferences/", wrong, format="json")
        assert response.status_code == 400
        assert next(iter(wrong)) in response.json()["detail"]
    assert client.get("/api/v1/me/preferences/").json() == {}


def test_the_header_fits_the_narrowest_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("/how-to-play/")
    expect(page.locator(".nav-toggle")).to_be_in_viewport(ratio=1)
