from playwright.sync_api import expect

from tests.support import reference
from tests.support.lines import WINNING_LINES
from tests.support.table import Table


def test_published_solutions_win_when_typed_at_full_speed(page):
    for number, (solution,) in reference.rows("published-solutions.tsv").items():
        if number in (617, 10913):
            table = Table(page, f"/play/{number}/")
            table.type(solution)
            assert table.saved().status == "won"


def test_into_an_empty_column_goes_the_longest_run_unless_fewer_are_chosen(laid_out):
    table = laid_out("KC 9S 8H 7S 6H", "", "KD", "KH", "KS", "QC", "QD", "QH", cells="2C 2D - -")
    table.type("12 z 1--2 z 1v12 z 1--+2")
    assert table.commands() == ["12v3", "undo", "12v2", "undo", "12", "undo", "12v3"]


def test_a_slip_uses_up_both_keys_and_gives_the_reason(table):
    table.type("a1")
    expect(table.part("message")).to_have_text("Free cell a is empty.")
    table.type("8a")
    expect(table.part("message")).to_be_empty()
    assert table.commands() == ["8a"]


def test_undo_brings_back_cards_that_went_home_and_they_stay(laid_out):
    table = laid_out("2C AC 9S", "KC", "KD", "KH", "KS", "QC", "QD", "QH")
    table.type("1a")
    assert table.piles()["C"] == "AC 2C"

    table.page.keyboard.press("Control+z")
    assert table.commands() == ["1a", "undo"]
    assert table.piles()["1"] == "2C AC 9S"

    table.page.keyboard.press("Control+Shift+z")
    assert table.piles()["C"] == "AC 2C"
    table.assert_matches_server()


def test_arrows_and_enter_move_a_card(table):
    for key in ("ArrowDown", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "ArrowUp"):
        table.page.keyboard.press(key)
    assert table.marked("is-focused") == {"b"}
    table.page.keyboard.press("Enter")
    assert table.commands() == ["8b"]


def test_a_whole_game_by_names_alone_as_a_screen_reader_plays_it(page):
    table = Table(page, "/play/617/")

    def activate(pile):
        name = {"h": "clubs foundation"}.get(pile) or (
            f"column {pile}" if pile.isdigit() else f"free cell {pile}"
        )
        page.locator(f"button[aria-label^='{name}:']").dispatch_event("click")

    column = page.get_by_role("button", name="column 7: jack of hearts, on")
    expect(column).to_have_count(1)
    expect(page.get_by_role("img", name="jack of hearts")).to_have_attribute("data-card", "JH")
    for number, move in enumerate(WINNING_LINES[617]):
        activate(move[0])
        activate(move[1])
        if number == 0:
            expect(table.part("announcer")).to_contain_text(
                "jack of hearts to free cell a. Column 7"
            )

    expect(table.part("announcer")).to_have_text("Every card is home. You won.")
    expect(page.get_by_role("heading", name="You won")).to_be_focused()


def test_ranks_and_the_cards_needed_at_home_can_be_lit(table):
    table.type("s7")
    assert table.marked("is-found") == {"7C", "7D", "7H", "7S"}
    table.button("Find").click()
    table.button("10").click()
    assert table.marked("is-found") == {"TC", "TD", "TH", "TS"}
    table.button("10").click()
    table.type("x")
    assert table.marked("is-found") == {"AC", "AD", "AH", "AS"}
    assert table.commands() == []


def test_keys_in_a_dialog_move_nothing(table):
    table.type("?")
    expect(table.page.get_by_role("dialog", name="Controls")).to_be_visible()
    table.type("8a")
    table.page.keyboard.press("Escape")
    table.type("8b")
    assert table.commands() == ["8b"]


def test_french_and_russian_keyboards_play_by_the_place_of_the_key(table):
    for key, code in [("_", "Digit8"), ("\N{CYRILLIC SMALL LETTER EF}", "KeyA")]:
        table.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    assert table.commands() == ["8a"]
