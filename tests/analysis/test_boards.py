import json
import subprocess
import unicodedata
from dataclasses import replace
from itertools import zip_longest

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.analysis.text import MAX_BYTES, PasteError, number_of, read_board, write_board
from games.engine import ALL_DEALS, DECK, Card, Position, deal
from tests.analysis.samples import part_way, wandered
from tests.support import needs, reference

START = deal(617)
COLUMNS = [[str(card) for card in column] for column in START.columns]
ROWS = [[card for card in row if card] for row in zip_longest(*COLUMNS)]
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def joined(lines, between=" ", before="", end="\n"):
    return end.join(before + between.join(line) for line in lines) + end


def picture(code):
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    card = Card.parse(code)
    suit = card.name.split()[-1]
    return unicodedata.lookup(f"playing card {ranks.split()[card.rank - 1]} of {suit}")


FRESH = {
    "columns": joined(COLUMNS),
    "rows": joined(ROWS),
    "one line": joined(ROWS, end=" "),
    "one line, column by column": joined(COLUMNS, end=" "),
    "one line with slashes": joined(COLUMNS, end=" / "),
    "a number and tabbed columns": "617\t" + joined(COLUMNS, end="\t"),
    "a card a line": joined(ROWS, "\n"),
    "run together": joined(COLUMNS, ""),
    "JSON": json.dumps(COLUMNS),
    "BOM and CRLF": "\ufeff" + joined(COLUMNS, before=": ", end="\r\n"),
    "double spaced": joined(COLUMNS, end="\n\n"),
    "tens as 10": joined(ROWS).replace("T", "10"),
    "tens as 0, aces as 1": joined(ROWS, ",").replace("T", "0").replace("A", "1"),
    "lower case": joined(ROWS, "\t").lower(),
    "symbols": joined(ROWS).translate(SYMBOLS),
    "emoji symbols": joined(ROWS, "\ufe0f ").translate(SYMBOLS),
    "a space before the symbol": joined([[" ".join(c) for c in r] for r in ROWS]).translate(
        SYMBOLS
    ),
    "suit first": joined([[card[::-1] for card in column] for column in COLUMNS]),
    "title and ruler": "Game #617, as dealt\n\n1 2 3 4 5 6 7 8\n-------\n" + joined(ROWS),
    "title with a colon": "FreeCell: game 617\n" + joined(ROWS) + "Good luck!",
    "placeholders above": "[ ] [ ] [ ] [ ]   [ ] [ ] [ ] [ ]\n.. .. ..\n" + joined(ROWS),
    "placeholders in the last row": joined(ROWS).strip() + " -- -- -- --",
    "empty header, then rows": "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n" + joined(ROWS),
    "labelled": joined([[f"Column {n}:", *column] for n, column in enumerate(COLUMNS, 1)]),
    "numbered rows": joined([[str(n), *row] for n, row in enumerate(ROWS, 1)], ";"),
    "a sheet with a margin": joined(ROWS, ",", before=",", end=",,\n"),
    "a Markdown table": "|1|2|3|4|5|6|7|8|\n|-|-|-|\n" + joined(ROWS, " | ", "| ", " |\n"),
    "a drawn box": "┌──┬──┐\n" + joined(ROWS, "│", "│", "│\n") + "└──┴──┘",
    "quoted in a mail": joined(ROWS, before="> > "),
    "headed C1 to C8": "c1,c2,c3,c4,c5,c6,c7,c8\n" + joined(ROWS, ","),
    "both labels on a line": "Free cells: - - - -   Foundations: - - - -\n" + joined(ROWS),
    "Unicode's cards": joined([[picture(card) for card in row] for row in ROWS]),
    "bullets": joined(COLUMNS, before="- "),
    "indented, no-break spaces": joined(ROWS, "\xa0", before="      "),
    "terminal colours": joined(COLUMNS, before="\x1b[31m", end="\x1b[0m\n"),
}


@pytest.mark.parametrize("shape", FRESH)
def test_a_fresh_deal_is_read_in_every_shape(shape):
    assert read_board(FRESH[shape]) == START


def test_the_reference_boards():
    for path in sorted(reference.path("boards").glob("1*")):
        assert number_of(read_board(path.read_bytes().decode())) == int(path.name[:3])
    causes = {"duplicate-card": "7C", "missing-card": "6C", "no-suits": "no suit"}
    for name, cause in causes.items():
        with pytest.raises(PasteError, match=cause):
            read_board(reference.path(f"boards/refuse-{name}.txt").read_text())


@given(st.integers(ALL_DEALS[0], ALL_DEALS[-1]))
@example(1_000_000)
@example(2**31)
@example(2**32)
@example(ALL_DEALS[-1])
@settings(max_examples=25)
def test_any_fresh_deal_is_recognised(number):
    assert number_of(deal(number)) == number


def test_a_layout_that_was_not_dealt_has_no_number():
    first, second, *rest = START.columns
    assert number_of(replace(START, columns=(second, first, *rest))) is None
    assert number_of(part_way(617, 1).position) is None


def midgame(empty):
    """Aces to tens are home, the jacks of clubs and spades in cells b and d, one column empty."""
    columns = ["KC QD", "KD QC", "KH", "KS QH", "QS", "JD", "JH"]
    columns.insert(empty, "")
    cells = (None, Card.parse("JC"), None, Card.parse("JS"))
    piles = tuple(tuple(map(Card.parse, column.split())) for column in columns)
    return columns, Position(piles, cells, (10, 10, 10, 10))


@pytest.mark.parametrize("empty", [0, 3, 7])
@pytest.mark.parametrize("prefix", ["", ": "])
def test_a_blank_line_keeps_an_empty_column_in_its_place(empty, prefix):
    columns, expected = midgame(empty)
    header = "Foundations: H-T C-10 D-T S-T\nFreecells: - JC - JS\n"
    assert read_board(header + "".join(f"{prefix}{c}\n" for c in columns)) == expected


@pytest.mark.parametrize(
    "cells",
    [
        "Freecells:      JC      JS",
        "Freecells:    JC    JS",
        "FC: * JC * JS",
        "Free cells: [ ] JC [ ] JS",
        "Cells:,JC,,JS",
    ],
)
def test_blanks_keep_the_cells_in_their_places(cells):
    columns, expected = midgame(3)
    assert read_board("\n".join([cells, "Home: TH TC TD TS", *columns])) == expected


@pytest.mark.parametrize("gap", ["   ", "-- ", "\t"])
def test_a_game_in_progress_is_read_in_rows(gap):
    position = part_way(617, 20).position
    columns = [[f"{card}{gap[-1]}" for card in column] for column in position.columns]
    rows = ["".join(row) for row in zip_longest(*columns, fillvalue=gap)]
    header = write_board(position).splitlines()[:2]
    assert all(position.columns)
    assert read_board("\n".join(header + rows)) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("Foundations: H-K C-K D-K S-K\n" + ":\n" * 8, "empty"),
        ("hello there", "no cards"),
        (joined(COLUMNS).replace("QH", "QX"), "Line 8: “QX” is not a card"),
        (
            joined(COLUMNS).replace("AD", "7D"),
            r"7 of diamonds \(7D\) appears twice.*\(AD\) is missing",
        ),
        (joined(COLUMNS).replace("AD ", ""), r"\(AD\) is missing"),
        (joined(ROWS, end=" ").replace("QH", "8"), "“8” has no suit"),
        ("Foundations: H-A\n" + joined(COLUMNS), "AH.*twice.*line 1"),
        (joined(COLUMNS) * 2, "Line 9:.*one board at a time"),
        (joined(COLUMNS).replace(" 7S", "\n7S").replace("7D TD", "TD 7D"), "Lines 1 to 9 hold"),
        ("Freecells: 7D 9X\n" + joined(COLUMNS), "Line 1: “9X”"),
        (joined(COLUMNS) + " " * MAX_BYTES, "384 KB"),
        (joined(COLUMNS) + "\n" * 20_000, "20,000 lines"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(PasteError, match=message):
        read_board(text)


def test_one_last_row_is_not_taken_for_a_board_on_one_line():
    row = " KC  KD  KH  KS  QC      QH  QS"
    position = read_board(f"Foundations: H-J C-J D-J S-J\nFreecells: QD\n{' -- ' * 8}\n{row}")
    assert [len(column) for column in position.columns] == [1, 1, 1, 1, 1, 0, 1, 1]


def test_cells_must_fit_the_game():
    text = write_board(midgame(0)[1])
    assert read_board(text, cells=2).cells == (Card.parse("JC"), Card.parse("JS"))
    with pytest.raises(PasteError, match="Line 2: The free cells hold 2"):
        read_board(text, cells=1)


@given(st.integers(1, 10**6), st.integers(0, 12), st.integers(0, 4))
@settings(max_examples=25)
def test_an_exported_board_reads_back(number, count, cells):
    position = wandered(number, count, cells=cells).position
    assert read_board(write_board(position), cells) == position


@pytest.mark.parametrize("count", [0, 12, 40, 58])
def test_boards_go_to_fc_solve_and_come_back(count):
    position = part_way(617, count).position

    def fc_solve(*flags):
        command = [needs.program("fc-solve"), "-l", "lg", *flags]
        run = subprocess.run(
            command, input=write_board(position), text=True, capture_output=True, check=True
        )
        assert "This game is solveable" in run.stdout
        return run.stdout.split("\n", 1)[1].split("=====")[0]

    assert read_board(fc_solve("-p", "-t")) == position
    assert read_board(fc_solve()) == position


FRAGMENTS = st.sampled_from(
    [*' \t\n,;|:/#-[]()"0189', "\n\n", "    ", "AS", "10♥", "H-3", "Freecells:", "Home:", "1:"]
)


@given(st.sampled_from([*FRESH.values(), write_board(midgame(0)[1])]), st.data())
@settings(max_examples=300)
def test_a_damaged_board_is_refused_or_holds_each_card_once(text, data):
    for _ in range(data.draw(st.integers(1, 4))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 3))
        text = text[:at] + data.draw(FRAGMENTS | st.text(max_size=2)) + text[at + cut :]
    try:
        position = read_board(text)
    except PasteError:
        return
    home = [card for card in DECK if card.rank <= position.foundations[card.suit]]
    held = [card for card in position.cells if card is not None]
    assert len(position.columns) == 8
    assert sorted([*home, *held, *sum(position.columns, ())]) == list(DECK)
