"""Deal numbers and counts of free cells, in titles and in every box that takes a number."""

import pytest

from games.analysis.text import PasteError, deal_number, read_game, write_board
from games.engine import deal
from tests.analysis.samples import post
from tests.support.players import client_for

TYPED = {
    "617": 617,
    " #617\n": 617,
    "Deal: 617": 617,
    "game no. 617": 617,
    "Game #1,000,000": 1_000_000,
    "1 000 000": 1_000_000,
    "1\u202f000\xa0000": 1_000_000,
    "11.982": 11_982,
    "8’589’934’591": 8_589_934_591,
    "\ufeff\uff16\uff11\uff17": 617,
    "12": 12,
    **dict.fromkeys(["6.17", "6,17", "6 17", "61 7", "617.0", "0.617", "1,000.000", "1 0000"]),
    **dict.fromkeys(["0", "-617", "6-17", "6e2", "8589934592", "9" * 5000, "six", "617x"]),
}


@pytest.mark.django_db
def test_every_box_on_the_server_reads_a_number_alike():
    client = client_for()
    for typed, number in TYPED.items():
        preview = post(client, "imports/preview/", board=typed)
        board = client.get("/leaderboards/", {"deal": typed})
        assert (preview.json().get("deal"), board.context.get("deal")) == (number, number), typed
        assert preview.status_code == board.status_code == (200 if number else 400)
    with pytest.raises(PasteError, match=r"“6\.17” is not a deal number"):
        deal_number("6.17")


def test_the_boxes_in_the_browser_agree(page):
    page.goto("/analysis/")
    read = """async (texts) => {
      const { dealNumber } = await import("/static/site/format.js");
      return texts.map((text) => { try { return dealNumber(text); } catch { return null; } });
    }"""
    assert page.evaluate(read, list(TYPED)) == list(TYPED.values())


@pytest.mark.parametrize(
    ("title", "number", "cells"),
    [
        ("617\n", 617, 4),
        ("7\n", 7, 4),
        ("1 707\n", 1707, 4),
        ("5\t", 5, 4),
        ("23190: ", 23190, 4),
        ("Game 1 707\n", 1707, 4),
        ("Game 1 707 ", 1707, 4),
        ("Game 1.707, 54 moves\n", 1707, 4),
        ("Game 617 54 moves\n", 617, 4),
        ("FreeCell Game #1,000,000.\n", 1_000_000, 4),
        ("Post #3\nDeal no. 12\n", 12, 4),
        ("Deal 12 with 2 free cells\n", 12, 2),
        ("Deal 12 2 freecells\n", 12, 2),
        ("Game 12 (three cells): ", 12, 3),
        ("Game 12\nFree cells: 3\n", 12, 3),
        ("Game 12, when I have 2 cells or 1 free cell left\n", 12, 4),
        ("Game 12, free cells 2\n", 12, 2),
        ("Game 12 Freecells: three\n", 12, 3),
        ("Game 12 Free cells: 2\n", 12, 2),
        ("Game 12, attempt #2\n", 12, 4),
        ("Game #617  105 moves\n", 617, 4),
        ("#10791 Att.:1 NumFcs=3 (Solved)\n", 10791, 3),
        ("F#10791 Att.:12 NumFcs=2 (FCS Solution)\n", 10791, 2),
    ],
)
def test_a_title_names_the_deal_and_its_cells(title, number, cells):
    for field in ("board", "solution"):
        game = read_game(**{field: title + "1a 2b "})
        assert (game.deal, game.play.start) == (number, deal(number, cells))
        assert list(map(str, game.play.line())) == ["1a", "2b"]


@pytest.mark.parametrize(
    ("title", "message"),
    [
        ("Game 6.17", "“6.17” is not a deal number"),
        ("Game 1 70", "“1 70” is not"),
        ("Game 1 7070", "“1 7070” is not"),
        ("Game 1  707", "“1 707” is not"),
        ("Game 6. 17", "“6. 17” is not"),
        ("Game 1 million", "“1 million” is not"),
        ("Game 617/618", "“617/618” is not"),
        ("Game 617 or 618", "“617 or 618” is not"),
        ("2024/12/25", "“2024/12/25” is not"),
        ("Game 3 of 5: #617", "both 3 and 617"),
        ("Deal 0", "numbered from 1"),
        ("Deal 99999999999", "numbered from 1"),
        ("Game 24 100 moves", "one number, or a deal and its move count"),
        ("Game 12, which is like game 13", "both 12 and 13"),
        ("#12 NumFcs=5", "0 to 4 free cells"),
        ("#12 NumFcs=3 with 2 free cells", "both 3 and 2"),
        ("171 moves.", "Give a deal number"),
    ],
)
def test_a_title_that_is_not_plain_is_refused(title, message):
    with pytest.raises(PasteError, match=message):
        read_game(solution=f"{title}\n1a 2b")


@pytest.mark.parametrize(
    ("words", "cells"), [("with a single free cell", 1), ("without free cells", 0)]
)
def test_a_title_may_name_one_cell_or_none(words, cells):
    assert read_game(board=f"Game 12 {words}").play.start == deal(12, cells)


def test_a_title_that_is_overruled_is_noted():
    game = read_game(board="Game 12 with 3 free cells\n" + write_board(deal(13)), cells=2)
    assert game.play.start == deal(13, 2)
    assert "2 free cells, as chosen. The text says 3." in game.notes
    assert "The title says deal 12, which does not start with these cards." in game.notes
