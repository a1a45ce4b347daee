"""Positions and lines written in each format are read back rightly, or refused with a cause."""

import json
import random
import subprocess
from functools import cache
from itertools import zip_longest

import pytest

from games.analysis.text import PasteError, read_board, read_game, write_board
from games.engine import Card, Move, Play, deal, legal_moves
from games.engine.notation import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.rules import resolve
from games.engine.transfers import cards_in
from games.solver import Effort, solve
from tests.analysis.samples import post
from tests.support import needs, reference
from tests.support.players import client_for

DEALS = range(1, 13)


@cache
def won(number, autoplay=False):
    line = solve(deal(number), effort=Effort.QUICK, autoplay=autoplay).line
    return Play.begin(deal(number), autoplay=autoplay).apply_all(line)


def steps(play):
    """Each move, with the position before it."""
    now = Play.begin(play.start, autoplay=play.autoplay)
    for move in play.line():
        yield now.position, move
        now = now.apply(move)


@cache
def positions():
    """From all through won games, and from the first few moves of aimless ones."""
    chance = random.Random(0)
    found = [position for n in DEALS for position, _ in chance.sample(list(steps(won(n))), 6)]
    for _ in range(5 * len(DEALS)):
        play = Play.begin(deal(chance.randint(1, 10**6)), autoplay=chance.random() < 0.5)
        for _ in range(chance.randint(1, 8)):
            if moves := list(legal_moves(play.position)):
                play = play.apply(chance.choice(moves))
        found.append(play.position)
    return found


def words(cards, gap="", between=" "):
    return between.join(gap if card is None else str(card) for card in cards)


def tops(position):
    return [Card.of(rank, suit) if rank else None for suit, rank in enumerate(position.foundations)]


def header(position):
    home = words(tops(position), "-")
    return [f"Free cells: {words(position.cells, '-')}", f"Home: {home}"]


def columns(position):
    return [words(column) for column in position.columns]


def rows(position, gap, between=" "):
    return [words(row, gap, between).rstrip(" ") for row in zip_longest(*position.columns)]


def top_row(position, gap, between=" "):
    return words([*position.cells, *tops(position)], gap, between).rstrip(" ")


def packed(cards):
    return words(card for card in cards if card is not None)


def loose(position):
    return packed([*position.cells, *tops(position)])


def two_lines(position):
    return [*filter(None, [packed(position.cells), packed(tops(position))])]


def squeezed(position):
    return [" ".join(row.split()) for row in rows(position, "")]


def patsolve(position):
    """As it prints a position: every place is three characters wide."""
    piles = [*position.columns, position.cells, tops(position)]
    return [*(words(pile, "  ") + " " for pile in piles), "---"]


def tens(lines):
    return [line.replace("T", "10") for line in lines]


BOARDS = {
    # How to write it, and the least share that must be read and not refused.
    "labelled columns": (lambda p: header(p) + columns(p), 0.98),
    "labelled columns, indented": (lambda p: ["    " + s for s in header(p) + columns(p)], 0.98),
    "labelled rows with dashes": (lambda p: header(p) + rows(p, "--"), 1),
    "labelled rows with tabs": (lambda p: header(p) + rows(p, "", "\t"), 0.9),
    "labelled rows with spaces": (lambda p: header(p) + rows(p, "  "), 0.8),
    "labelled rows with tens as 10": (lambda p: tens(header(p) + rows(p, "  ")), 0.8),
    "patsolve without its blank lines": (
        lambda p: columns(p) + two_lines(p),
        0.7,
    ),
    "patsolve's own output": (patsolve, 1),
    "patsolve": (lambda p: [*columns(p), packed(p.cells), packed(tops(p))], 0.9),
    "patsolve under a title": (
        lambda p: ["Stuck!", "", *columns(p), packed(p.cells), packed(tops(p))],
        0.8,
    ),
    "a top row, with spaces": (lambda p: [top_row(p, "  "), "", *rows(p, "  ")], 0.6),
    "a top row, with dashes": (lambda p: [top_row(p, "--"), "", *rows(p, "--")], 0.9),
    "a top row, wide": (lambda p: [top_row(p, "  ", "  "), "", *rows(p, "  ", "  ")], 0.6),
    "a top row, touching": (lambda p: [top_row(p, "  "), *rows(p, "  ")], 0.6),
    "a top row, packed": (lambda p: [loose(p), "", *rows(p, "--")], 0.5),
    "a top row over columns": (lambda p: [top_row(p, "--"), "", *columns(p)], 0.6),
    "a bottom row": (lambda p: [*rows(p, "--"), "", top_row(p, "--")], 0.8),
    "a line touching the top of columns": (lambda p: [*filter(None, [loose(p)]), *columns(p)], 0.4),
    "two lines touching the top of columns": (lambda p: two_lines(p) + columns(p), 0.7),
    "a line touching the foot of rows": (lambda p: [*rows(p, "--"), loose(p)], 0.4),
    "a line touching the foot of spaced rows": (lambda p: [*rows(p, "  "), loose(p)], 0.2),
    "only home labelled": (lambda p: [header(p)[1], *columns(p), packed(p.cells)], 0.6),
    "only home labelled, cells on top": (
        lambda p: [header(p)[1], *filter(None, [packed(p.cells)]), *columns(p)],
        0.6,
    ),
    "labelled below the columns": (lambda p: [*columns(p), "", *header(p)], 0.9),
    "squeezed rows": (lambda p: header(p) + squeezed(p), 0),
    "squeezed rows between blank lines": (lambda p: [*header(p), "", *squeezed(p), ""], 0),
    "squeezed rows with commas": (
        lambda p: header(p) + [", ".join(r.split()) for r in squeezed(p)],
        0,
    ),
    "squeezed rows under a top row": (lambda p: [top_row(p, "--"), "", *squeezed(p)], 0),
    "squeezed rows over a line": (lambda p: [*squeezed(p), loose(p)], 0),
}


def unordered(position):
    return position.columns, set(position.cells) - {None}, position.foundations


@pytest.mark.parametrize("shape", BOARDS)
def test_a_position_is_read_back_or_refused(shape):
    write, share = BOARDS[shape]
    causes = []
    for position in positions():
        board = "\n".join(write(position)) + "\n"
        try:
            read = read_game(board=board).play.start
        except PasteError as refusal:
            causes.append(refusal.code)
            continue
        assert unordered(read) == unordered(position), board
        assert read == position or not shape.startswith("labelled"), board
    assert set(causes) <= {"ambiguous_board", "wrong_shape", "missing_card"}
    assert len(causes) <= (1 - share) * len(positions())


def test_rows_that_lost_their_spaces_are_refused():
    for position in filter(lambda each: all(each.columns) and any(each.cells), positions()):
        with pytest.raises(PasteError, match="Mark each empty place in a row with --"):
            read_game(board="\n".join(header(position) + squeezed(position)))


def test_eight_rows_are_not_taken_for_columns():
    """Whether their spaces were squeezed out, or an empty first column looks like bullets."""
    deep = [p for n in DEALS for p, _ in steps(won(n)) if max(map(len, p.columns)) == 8]
    late = ":\n: KS QH JS TH 9S\n: QC QD JC TD 9C\n: 8C\n: KC TS KD QS JH TC 9H 8S"
    deep.append(read_board(f"Home: 7C 7D 8H 7S\nFreecells: KH 9D 8D JD\n{late}"))
    assert len(deep) > 30
    for position in deep:
        assert read_board("\n".join(header(position) + rows(position, "--"))) == position
        with pytest.raises(PasteError, match="Mark each empty place in a row with --"):
            read_board("\n".join(header(position) + squeezed(position)))


def test_a_board_that_no_deal_leads_to_is_noted():
    position = won(1).start
    upside_down = [f": {words(column[::-1])}" for column in position.columns]
    upside_down[:2] = [upside_down[0][:-3], upside_down[1] + upside_down[0][-3:]]
    assert "No deal leads to it" in read_game(board="\n".join(upside_down)).notes[0]


def test_an_ace_that_may_be_in_a_cell_or_home_is_asked_about():
    position = Play.begin(deal(24), autoplay=False).apply(Move.parse("4a")).position
    with pytest.raises(PasteError, match=r"two ways: .* AS home; or .* AS in the free cells"):
        read_game(board="\n".join(["AS", "", *rows(position, "--")]))


def by_card(position, move):
    transfer = resolve(position, move)
    card = cards_in(position, move.source)[-transfer.cards]
    if move.destination == HOME:
        return f"{card} out"
    if move.destination in CELL_NAMES:
        return f"{card} to temp"
    under = cards_in(position, move.destination)
    return f"{card} to {under[-1] if under else 'empty pile'}"


def sentence(position, move):
    piles = {name: f"stack {n}" for n, name in enumerate(COLUMN_NAMES)}
    piles |= {name: f"freecell {n}" for n, name in enumerate(CELL_NAMES)}
    count = resolve(position, move).cards
    what = f"{count} cards" if count > 1 else "a card"
    to = piles.get(move.destination, "the foundations")
    return f"Move {what} from {piles[move.source]} to {to}"


LINES = {
    "pairs": lambda _, move: str(move),
    "pairs without counts": lambda _, move: move.source + move.destination,
    "capitals, f for home": lambda _, move: str(move).replace("h", "f").upper(),
    "arrows": lambda _, move: f"{move.source}->{str(move)[1:]}",
    "by card": by_card,
    "by card, with symbols": lambda *step: by_card(*step).translate(str.maketrans("CDHS", "♣♦♥♠")),
    "sentences": sentence,
}


@pytest.mark.parametrize("notation", LINES)
def test_a_win_is_read_back(notation):
    chance = random.Random(notation)
    for number in DEALS:
        play = won(number, autoplay=notation != "sentences" and number % 2 == 0)
        written = [LINES[notation](*step) for step in steps(play)]
        if chance.random() < 0.3:
            written = [f"{n}. {move}" for n, move in enumerate(written, 1)]
        title = chance.choice([f"Game #{number}\n", write_board(play.start)])
        text = title + chance.choice(["\n", "\r\n", ", "]).join(written)
        read = read_game(**{chance.choice(["board", "solution"]): text})
        assert (read.deal, read.play.position.is_won) == (number, True), text
        assert len(read.play.line()) == len(written)


def test_no_move_is_lost_to_a_remark():
    remarks = ["and so on", "(easy)", "then", "- phew", "Note:", "and now:", "\nGood luck\n", "!"]
    chance, refused = random.Random(0), 0
    for _ in range(200):
        number = chance.choice(DEALS)
        moves = [str(move) for move in won(number, True).line()[: chance.randint(2, 25)]]
        text = [move + chance.choice("    \n") for move in moves]
        text.insert(
            chance.choice([0, chance.randrange(len(text)), len(text)]), chance.choice(remarks) + " "
        )
        try:
            read = read_game(deal=number, solution="".join(text))
        except PasteError as refusal:
            assert refusal.code == "unreadable_move"  # noqa: PT017
            refused += 1
            continue
        assert [str(move)[:2] for move in read.play.line()] == [move[:2] for move in moves], text
    assert refused < 80


def fc_solve(number, flags):
    command = [needs.program("fc-solve"), "-l", "lg", *flags.split()]
    board = write_board(deal(number))
    return subprocess.run(command, input=board, text=True, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    "flags", ["", "-p", "-sam", "-sam -sn", "-p -t -sam -snx", "-m", "-m -sn", "-m -snx"]
)
def test_fc_solves_whole_output_is_read_in_every_mode(flags):
    line = read_game(deal=24, solution=fc_solve(24, "-m -snx")).play.line()
    output = fc_solve(24, flags)
    game = read_game(deal=24, solution=output) if "-m" in flags else read_game(board=output)
    assert (game.deal, game.play.position.is_won, game.play.line()) == (24, True, line)
    assert not any("Left out" in note for note in game.notes)


@pytest.mark.parametrize("flags", ["", "-p -sam"])
def test_fc_solves_boards_show_how_many_cells_it_had(flags):
    play = read_game(board=fc_solve(24, f"{flags} --freecells-num 3")).play
    assert (play.start, play.position.is_won) == (deal(24, 3), True)
    with pytest.raises(PasteError, match="has 5 free cells"):
        read_game(board=fc_solve(24, f"{flags} --freecells-num 5"))


def test_boards_that_do_not_follow_each_other_are_refused():
    first, second, third = (write_board(position) for position, _ in list(steps(won(5)))[20:23])
    move = won(5).line()[20]
    assert len(read_game(board=f"{first}{move}\n{second}{third}").play.line()) == 2
    for text, message in {
        first + third: "Line 11: This board is not one move on",
        f"{first}h1\n{second}": "Line 11: “h1” is not the move",
        first + second[:80]: "Line 1\\d: .*(board whole|no suit|not a move)",
    }.items():
        with pytest.raises(PasteError, match=message):
            read_game(board=text)


def test_fc_solves_moves_without_counts_must_play_in_one_way():
    output = fc_solve(24, "-m -sn")
    with pytest.raises(PasteError, match="how many cards go into an empty column"):
        read_game(deal=24, solution=output[: output.index("\n3h 3a")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("AS " * 120_000, "64 KB or 3,000 lines", id="one line"),
        pytest.param("x\n" * 3001, "64 KB or 3,000 lines", id="many lines"),
        pytest.param(write_board(deal(5)) + "\n" * 1000, "1,000 lines", id="blank lines"),
        pytest.param("Move a card from stack 0 to stack 1\n" * 2001, "2,000 moves", id="moves"),
    ],
)
def test_long_text_is_refused_unread(text, message):
    with pytest.raises(PasteError, match=message):
        read_game(board=text)


def test_the_two_texts_share_the_size_limit():
    with pytest.raises(PasteError, match="Together"):
        read_game(board=" " * 200_000, solution=" " * 200_000)


@pytest.mark.django_db
def test_the_reference_pastes():
    folder = reference.path("pastes")
    for name, case in json.loads((folder / "expected.json").read_text()).items():
        body = {
            case["send"]["field"]: (folder / name).read_text(),
            "deal": case["send"].get("deal"),
        }
        answer = post(client_for(), "imports/preview/", **body)
        assert answer.status_code == 200, name
        seen = answer.json()
        start = seen["start_position"]
        found = {
            "deal": seen["deal"],
            "cells": len(start["cells"]),
            "won": seen["position_text"] is None,
            "position": {**start, "cells": sorted(filter(None, start["cells"]))},
            "may_refuse": True,
        }
        assert {key: found[key] for key in case["expect"]} == case["expect"], name
        assert seen["notes"]
