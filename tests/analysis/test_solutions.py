import subprocess
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.analysis import text
from games.analysis.text import PasteError, Reading, UnplayableError
from games.engine import Move, Play, deal, with_longest_run
from games.solver import Effort, solve
from tests.analysis.samples import part_way, wandered
from tests.support import needs, reference
from tests.support.lines import WINNING_LINES

LINE = WINNING_LINES[5]
PLAIN = " ".join(LINE)


def replay(number, solution, reading=None):
    return text.replay(deal(number), text.read_moves(solution), reading)


@pytest.mark.parametrize(
    "solution",
    [
        PLAIN.upper(),
        ", ".join(LINE),
        "\r\n".join(LINE),
        "".join(LINE),
        "\ufeffGame #12 solved by a friend in 2004\n\n" + textwrap.fill(PLAIN, 30) + "\nEnjoy!",
        "Deal 12\n" + PLAIN,
        "Moves: 34\nTime: 1:12\n" + PLAIN,
        text.write_board(deal(5)) + PLAIN,
        "#5 A. Friend\n" + PLAIN,
        "Solution: " + PLAIN + ".",
        "5\t" + PLAIN,
        "23190: " + PLAIN,
        " ".join(f"{n}. {move}" for n, move in enumerate(LINE, 1)),
        "\n".join(f"{n}) {move[0]}-{move[1:]}  # why not" for n, move in enumerate(LINE, 1)),
        str(LINE),
    ],
)
def test_moves_are_found_however_they_are_laid_out(solution):
    assert [str(written.move) for written in text.read_moves(solution)] == LINE


def test_the_reference_solutions_win_and_say_how_they_were_read():
    for number, (solution,) in reference.rows("published-solutions.tsv").items():
        replayed = replay(number, solution)
        assert (replayed.play.position.is_won, replayed.reading) == (True, Reading.LONGEST_RUN)
    for number, (solution,) in list(reference.rows("fc-solve-solutions.tsv").items())[:40]:
        replayed = replay(number, solution)
        assert replayed.play.position.is_won
        assert not replayed.reading.autoplay


@pytest.mark.parametrize("reading", Reading)
def test_each_dialect_is_read_with_and_without_automatic_moves(reading):
    for number in range(1, 50):
        play, words = Play.begin(deal(number), autoplay=reading.autoplay), []
        line = solve(play.start, effort=Effort.QUICK, autoplay=reading.autoplay).line
        for move in line:
            bare = Move(move.source, move.destination)
            is_longest = with_longest_run(play.position, bare) == move
            counted = Move(move.source, move.destination, move.count or 1)
            words.append(
                str((bare if is_longest else counted) if reading.takes_longest_run else move)
            )
            play = play.apply(move)
        if replay(number, " ".join(words)).reading is reading:
            break
    replayed = replay(number, " ".join(words))
    assert (replayed.reading, replayed.play.line()) == (reading, list(line))


@pytest.mark.parametrize("flags", ["-m -snx", "-m", "-p -t -sam"])
def test_fc_solves_whole_output_is_a_solution(flags):
    command = [needs.program("fc-solve"), "-l", "lg", *flags.split()]
    board = text.write_board(deal(24))
    output = subprocess.run(command, input=board, text=True, capture_output=True, check=True).stdout
    assert replay(24, output).play.position.is_won


def test_half_a_solution_leaves_a_game_to_play_on():
    replayed = replay(617, " ".join(WINNING_LINES[617][:20]))
    assert replayed.play.position == part_way(617, 20).position


def test_the_reading_can_be_chosen_where_several_play():
    replayed = replay(1, "6a 6b")
    assert replayed.play.position.cards_home == 3
    assert replayed.alternatives == (Reading.LONGEST_RUN_MANUAL,)
    assert replay(1, "6a 6b", Reading.LONGEST_RUN_MANUAL).play.position.cards_home == 0


def test_an_illegal_move_is_named_in_the_reading_that_got_furthest():
    with pytest.raises(UnplayableError, match="Line 2: Move 41, h1, cannot be played") as caught:
        replay(5, " ".join(LINE[:40]) + "\nh1")
    assert caught.value.index == 40


@pytest.mark.parametrize(
    ("solution", "message"),
    [
        ("", "no moves"),
        ("Good luck with this one", "no moves"),
        ("2h 1a\n1b 9z 1c", "Line 2: “9z”, in place of move 4"),
        ("2h 1a\nand then magic\n1b", "Line 2: “and”"),
        ("2h 1a 1", "“1”, in place of move 3"),
        ("1a a1 " * 1001, "at most 2,000 moves"),
        ("x" * 70_000, "64 KB"),
    ],
)
def test_a_refusal_names_its_cause(solution, message):
    with pytest.raises(PasteError, match=message):
        text.read_moves(solution)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (" 617\n", (617, None)),
        ("FreeCell Game #1,000,000\n3a", (1_000_000, None)),
        ("Deal 12 with 2 free cells", (12, 2)),
        ("5\t53 6a 65 67", (5, None)),
        ("53 6a 65 67", (None, None)),
        ("Deal 0", (None, None)),
    ],
)
def test_a_title_names_the_deal(title, expected):
    assert text.read_title(title) == expected


@given(st.integers(1, 10**6), st.integers(1, 15), st.integers(1, 4), st.booleans())
@settings(max_examples=20)
def test_an_exported_game_reads_back(number, count, cells, autoplay):
    play = wandered(number, count, cells=cells, autoplay=autoplay)
    board, moves = text.split_record(text.write_record(play, number))
    title = text.read_title(board)
    start = text.read_board(board, title.cells or 4)
    reading = Reading.LONGEST_RUN if autoplay else Reading.LONGEST_RUN_MANUAL
    assert title.deal == number
    assert text.replay(start, text.read_moves(moves), reading).play.position == play.position


@given(st.data())
@settings(max_examples=150)
def test_a_damaged_solution_is_refused_or_legal(data):
    solution = " ".join(LINE[:25])
    fragments = st.sampled_from([*" \n.:#-v19ah", "vf", "Moves:", "deal 3"]) | st.text(max_size=2)
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(solution))), data.draw(st.integers(0, 2))
        solution = solution[:at] + data.draw(fragments) + solution[at + cut :]
    try:
        text.read_title(solution)
        play = replay(5, solution).play
    except PasteError:
        return
    assert Play.begin(deal(5), autoplay=play.autoplay).apply_all(play.line()) == play
