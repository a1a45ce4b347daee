from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.table import Table

RUN_OF_SEVEN = "9S 8H 7S 6H 5S 4H 3S"
TWO_RED_TENS = ("KC 9S", "KD TH", "KH TD", "", "QC", "QD", "QH", "QS")


def test_a_drag_lights_the_legal_places_and_a_near_miss_lands(laid_out):
    table = laid_out(*TWO_RED_TENS, cells="2C 2D - 2H")

    table.lift("9S")
    assert table.marked("is-target") == {"TH", "TD", "4", "c"}
    table.page.keyboard.press("Escape")
    table.page.mouse.up()
    assert table.marked("is-target") == set()

    table.drag("9S", "QC", off_by=(-45, 200))
    table.drag("9S", "QH")
    expect(table.part("message")).to_contain_text("9 of spades does not go on the queen of hearts")
    table.drag("9S", "9S", off_by=(-30, 30))
    assert table.commands() == ["14"]
    table.assert_matches_server()


def test_a_card_dropped_on_any_foundation_finds_its_own(table):
    table.type("83 53 6a 6b 6c 56 c5 a5 b6 2a 4b 45 21 41 72 4c 4d 47")
    table.drag(table.piles()["c"], "S")
    assert table.commands()[-1] == "ch"


def test_the_run_limit_holds_for_every_way_of_input(laid_out):
    table = laid_out(RUN_OF_SEVEN, "TD", "9C", "", "KC", "KD", "KH", "KS", cells="2C 2D - -")
    message = table.part("message")
    expect(table.part("limit")).to_have_text("6 / 3")

    def pick_and_place(card, to):
        table.click(card)
        table.click(to)

    too_long = {
        "That run has 7 cards; there is room to move 6.": ("9S", "2", "12"),
        "That run has 4 cards; there is room to move 3.": ("6H", "4", "1v44"),
    }
    for reason, (card, to, keys) in too_long.items():
        table.drag(card, to)
        expect(message).to_have_text(reason)
        table.type("55 2h")
        table.type(keys)
        expect(message).to_have_text(reason)
        table.click(card)
        expect(message).to_have_text(reason)

    table.button("Settings").click()
    table.page.get_by_label("Picks it up").check()
    table.page.keyboard.press("Escape")
    for reason, (card, to, _) in too_long.items():
        pick_and_place(card, to)
        expect(message).to_have_text(reason)
    assert table.commands() == []

    pick_and_place("8H", "3")
    table.type("z")
    table.drag("5S", "4")
    table.type("z")
    pick_and_place("4H", "4")
    assert table.commands() == ["13", "undo", "14v3", "undo", "14v2"]


def test_tapping_again_and_again_reaches_every_legal_place(laid_out):
    table = laid_out(*TWO_RED_TENS)
    visited = []
    for _ in range(5):
        table.click("9S")
        visited += [pile for pile, cards in table.piles().items() if "9S" in cards]
        if len(visited) == 4:
            assert table.saved().moves == 1, "second thoughts cost no move"

    assert visited == ["2", "3", "a", "4", "2"]
    table.assert_matches_server()


def test_taps_also_go_round_in_a_game_without_undo(laid_out):
    table = laid_out(*TWO_RED_TENS, terms={"allow_undo": False})
    for _ in range(4):
        table.click("9S")
    table.type("z")
    assert table.commands() == ["12", "23", "3a", "a4"]


def test_double_and_right_clicks_send_a_card_home_or_to_a_cell(laid_out):
    table = laid_out("KC 9S", "KD TH", "4C 5H", "6S", "KH 8D", "QD", "QH", "QS", home=(0, 0, 4, 0))

    table.page.mouse.dblclick(*table.point("9S"))
    table.page.mouse.dblclick(*table.point("5H"))
    table.click("8D", button="right")

    piles = table.piles()
    assert (piles["a"], piles["b"], piles["H"][-2:]) == ("9S", "8D", "5H")
    assert table.saved().moves == 3


def test_a_triple_click_moves_one_card_once(animated):
    table = animated
    before = table.piles()["8"].split()
    x, y = table.point(before[-1])
    table.page.mouse.click(x, y + 40, click_count=3)

    assert table.piles()["8"].split() == before[:-1]
    assert table.saved().moves == 1
    table.assert_matches_server()


def test_a_card_in_flight_can_be_grabbed(animated):
    table = animated
    card = table.piles()["8"].split()[-1]
    table.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.001})

    table.type("8a")
    assert table.page.evaluate("document.getAnimations().length") == 1
    table.drag(card, "c")
    table.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})

    assert table.commands() == ["8a", "ac"]
    table.assert_matches_server()


def test_undo_during_a_drag_puts_the_card_down(animated):
    table = animated
    table.type("8a")
    table.lift(table.piles()["a"])
    table.type("z")
    table.page.mouse.move(*table.point("b"))
    table.page.mouse.up()

    assert table.commands() == ["8a", "undo"]
    assert table.marked("is-dragged") == set()
    table.assert_matches_server()


def test_a_finger_taps_and_drags(new_page):
    table = Table(new_page(viewport=PHONE, has_touch=True, is_mobile=True), "/play/617/")
    piles = table.piles()
    table.page.touchscreen.tap(*table.point(piles["8"][-2:]))

    table.touch("Start", table.point(piles["1"][-2:]))
    table.touch("Move", table.point("d"))
    table.touch("End")

    expect(table.part("moves")).to_have_text("2")
    assert table.commands() == ["83", "1d"]


def test_a_tap_on_a_stuck_card_in_a_cell_says_so(new_page, alice):
    table = Table(new_page(alice), "/play/617/")
    table.type("7a")
    table.settle()
    table.click("JH")
    expect(table.part("message")).to_have_text("The jack of hearts has nowhere to go.")
