import re

from playwright.sync_api import expect

from games.analysis.models import Assistance, DealFacts
from games.analysis.text import read_board, write_board
from games.engine import deal
from games.records import services
from games.records.models import Game
from games.solver import fewest_cells
from tests.analysis.samples import LOSING_LINE, part_way
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lines import WINNING_LINES
from tests.support.players import play, start
from tests.support.races import Room


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_hint_is_shown_only_after_its_cost_is_accepted(new_page, alice):
    game, page = play(start(alice, 4), LOSING_LINE), new_page(alice)
    page.goto("/play/")
    press(page, "Hint")
    press(page, "Play on alone")
    assert not Assistance.objects.exists()

    press(page, "Hint")
    press(page, "Ask the solver")
    expect(page.get_by_text("This position cannot be won.")).to_be_visible()
    expect(page.get_by_text("No move is left.")).to_be_hidden()
    press(page, "Go back 3 moves")
    page.keyboard.press("w")
    expect(page.get_by_text("can still be won")).to_be_visible()
    page.keyboard.press("i")
    expect(page.locator(".is-hinted")).not_to_have_count(0)
    game.refresh_from_db()
    assert (game.assisted, game.moves) == (True, 4)

    expect(page.get_by_text("Assisted", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_text("Assisted", exact=True)).to_be_visible()
    press(page, "Hint")
    expect(page.locator(".is-hinted")).not_to_have_count(0)


def test_offline_the_solver_says_that_it_needs_a_connection(new_page, alice):
    start(alice, 4)
    page = new_page(alice)
    page.goto("/play/")
    page.wait_for_selector("[data-game]")
    page.context.set_offline(True)
    press(page, "Hint")
    expect(page.get_by_text("The solver needs a connection.")).to_be_visible()


def test_a_new_game_by_difficulty_and_a_win_against_par(new_page, alice):
    *most, last = WINNING_LINES[1]
    play(start(alice, 1), most)
    page = new_page(alice)
    page.goto("/play/")
    page.wait_for_selector("[data-game]")
    page.keyboard.type(last)
    expect(page.get_by_text(re.compile(r"\d+ over par"))).to_be_visible()

    press(page, "New game")
    page.get_by_label("Random deals").select_option("hard")
    press(page, "Random classic deal")
    page.wait_for_url(re.compile(r"/play/\d+/"))
    assert fewest_cells(deal(Game.objects.running_solo().get().deal)).exactly == 3


def test_a_visitor_pastes_watches_solves_exports_and_plays_on(page):
    page.goto("/analysis/")
    board = page.get_by_label("Deal number or board")
    board.fill(write_board(deal(617)).replace("QH", "QX"))
    press(page, "Open")
    expect(page.get_by_text("Line 8: “QX” is not a card")).to_be_visible()
    assert_accessible(page)

    board.fill("6.17")
    press(page, "Open")
    expect(page.get_by_text("“6.17” is not a deal number")).to_be_visible()

    board.fill(write_board(deal(617)))
    page.locator("#paste-solution").fill(" ".join(WINNING_LINES[617][:20]) + " and so on")
    press(page, "Open")
    expect(page.get_by_role("heading", name="Deal 617")).to_be_visible()
    page.reload()
    reading = page.get_by_role("region", name="How it was read")
    expect(reading).to_contain_text("20 moves, written from pile to pile")
    expect(reading).to_contain_text("Left out of line 1 of the solution: “and so on”")
    assert_accessible(page)
    press(page, "Last move")
    press(page, "Export")
    assert (
        read_board(page.get_by_label("This position").input_value()) == part_way(617, 20).position
    )
    press(page, "Close")

    press(page, "Solve from here")
    expect(page.get_by_text(re.compile("After move 20: winnable in"))).to_be_visible()
    press(page, "Next move")
    press(page, "Play on from here")
    page.wait_for_selector(".card-table[data-game]")
    game = Game.objects.get()
    assert (game.deal, game.version, game.rankable, game.assisted) == (617, 21, False, True)


def test_a_review_shows_the_losing_move_and_a_better_line(new_page, alice):
    game, page = play(start(alice, 4), LOSING_LINE), new_page(alice, viewport=PHONE)
    services.abandon(game)
    page.goto(f"/games/{game.id}/")
    page.get_by_role("link", name="Review").click()
    press(page, "Review")
    expect(page.get_by_role("img", name="Move 5 lost the game")).to_be_visible(timeout=90_000)
    expect(page.locator(".move-list [aria-current]")).to_contain_text("5. ")
    moment = page.locator(".moment").filter(has_text="Lost the game")
    expect(moment.get_by_role("heading")).to_have_text(re.compile(r"Move 5: \w+[♣♦♥♠]. to a free"))
    expect(moment.get_by_role("img")).to_have_count(2)
    assert_accessible(page)
    assert_fits(page)

    press(page, "Show the better line")
    press(page, "Last move")
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()
    press(page, "Back to the game")
    expect(page.locator(".move-list button")).to_have_count(len(LOSING_LINE))


def test_a_races_review_tells_of_the_time_the_lead_and_an_undone_loss(new_page, alice, bob):
    room = Room(alice, bob, deal=4).run().let_pass(15)
    play(room.game_of(alice), LOSING_LINE)
    play(room.let_pass(300).game_of(alice), ["undo"] * 3)
    for racer in (bob, alice):
        room.do(racer, "forfeit")
    page = new_page(alice)
    page.goto(f"/games/{room.game_of(alice).pk}/review/")
    expect(page.get_by_text(re.compile(r"Moves taken back took \d+%"))).to_be_visible()
    expect(page.locator("#race-story")).to_contain_text("You won")
    assert not Assistance.objects.exists()

    press(page, "Review")
    moment = page.locator(".moment").filter(has_text="A dead end, undone")
    expect(moment).to_contain_text("Play turned back 5:", timeout=90_000)
    assert_accessible(page)
    moment.get_by_role("button", name="Watch the better line").click()
    press(page, "Last move")
    expect(page.get_by_text("The game is won.")).to_be_visible()


def test_following_links_starts_no_search(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/deals/5/", wait_until="networkidle")
    assert_accessible(page)
    page.get_by_role("link", name="Analyse", exact=True).last.click()
    expect(page.get_by_role("heading", name="Deal 5")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert [url.partition("/api/v1/")[2] for url in asked if "/api/" in url][
        -1
    ] == "imports/preview/"
    assert not any("/facts/" in url for url in asked)

    DealFacts.objects.create(deal=5, verdict="winnable", par=33)
    page.reload()
    expect(page.get_by_text("Par 33")).to_be_visible()


def test_a_ten_digit_deal_stays_on_one_line(new_page, alice):
    page = new_page(alice, viewport={"width": 320, "height": 640})
    page.goto("/deals/8589934590/")
    lines = """heading => {
        const [range, text] = [new Range(), heading.firstChild];
        range.setStart(text, text.length - 10);
        range.setEnd(text, text.length);
        return range.getClientRects().length;
    }"""
    assert page.locator("h1").evaluate(lines) == 1
    assert_fits(page)


def test_the_deal_page_fills_in_its_facts_and_plays_the_solution(new_page, alice):
    page = new_page(alice)
    page.goto("/deals/1/")
    press(page, "Show par and difficulty")
    expect(page.get_by_text("It takes 3 free cells to win.")).to_be_visible()
    assert_accessible(page)
    assert not Assistance.objects.exists()
    press(page, "Watch the solution")
    expect(page.locator(".move-list [aria-current]")).to_be_visible()
    assert Assistance.objects.get().deal == 1
