import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.analysis import text
from games.analysis.text import PasteError, Reading, UnplayableError
from games.engine import Move, Play, deal, with_longest_run
from games.solver import Effort, solve
from tests.analysis.samples import part_way, played, wandered
from tests.support import reference
from tests.support.lines import WINNING_LINES

LINE = WINNING_LINES[5]
PLAIN = " ".join(LINE)


def replay(number, solution, reading=None):
    return text.read_game(deal=number, solution=solution, reading=reading)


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
        PLAIN.replace("h", "F"),
        PLAIN + " and the rest goes home by itself",
        "15 May 2004\nAh well, here it is\n" + PLAIN + "\n34 moves in all. Try 3a too",
        " ".join(LINE[:5]) + " (this frees the ace) " + " ".join(LINE[5:]),
        " ".join(LINE[:5]) + " frees the ace\nPart 2:\n" + " ".join(LINE[5:]),
        "12/25/2024\n" + text.write_board(deal(5)) + PLAIN,
        "[code]" + PLAIN + "[/code]",
        "Solution for this game: " + PLAIN,
        "Game 5 " + PLAIN,
        "\n".join(f"Move: {move}" for move in LINE),
        "\n".join(f"Move {n}: {move}" for n, move in enumerate(LINE, 1)),
        " ".join(f"{n}. {move}." for n, move in enumerate(LINE, 1)),
        ". ".join(LINE),
        text.write_board(deal(5)) + "\n".join(LINE),
    ],
)
def test_moves_are_found_however_they_are_laid_out(solution):
    assert replay(5, solution).play == played(5, LINE)


def test_the_reference_solutions_win_and_say_how_they_were_read():
    for number, (solution,) in reference.rows("published-solutions.tsv").items():
        replayed = replay(number, solution)
        assert (replayed.play.position.is_won, replayed.reading) == (True, Reading.LONGEST_RUN)
    for number, (solution,) in list(reference.rows("fc-solve-solutions.tsv").items())[:40]:
        replayed = replay(number, solution)
        assert replayed.play.position.is_won
        assert not replayed.reading.autoplay


@pytest.mark.parametrize("reading", [each for each in Reading if not each.takes_any_run])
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


def test_what_is_left_out_is_noted():
    game = text.read_game(solution="Game 5 by Ann\n53 6a (slow) # or so\n65 67 and so on\nEnjoy!")
    assert game.play == played(5, ["53", "6a", "65", "67"])
    assert game.notes[0] == "Deal 5, as the text says."
    assert game.notes[1].startswith(
        "4 moves, written from pile to pile: automatic moves are left out"
    )
    assert game.notes[2:] == (
        "Left out of line 1: “by Ann”",
        "Left out of line 2: “or so”, “(slow)”",
        "Left out of line 3: “and so on”",
        "Left out of line 4: “Enjoy!”",
    )


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("7D out", "Move 1, 7D out, cannot be played. The 7 of diamonds is covered"),
        ("QH to 7D", "No column ends in the 7 of diamonds"),
        ("QH to empty pile", "No column is empty"),
        ("QH to cell a, JD to cell a", "no empty free cell"),
    ],
)
def test_a_card_that_cannot_go_there_is_named(moves, message):
    with pytest.raises(UnplayableError, match=message):
        replay(617, moves)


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
        pytest.param("x" * 400_000, "384 KB", id="too large"),
        ("53 6a and then 65 wins", "Line 1: “and then 65 wins” cannot be read as moves, yet “65”"),
        ("53 6a\n65 and the rest is easy", "Line 2: .* “65” may be meant as one"),
        ("First 53\n6a 65", "Line 1: .* “53” may be"),
        ("53 6a (or 6b) 65", "“6b” may be"),
        ("53 6a 65vz", "“65vz” may be"),
        (text.write_board(deal(5)) + "So far 53 6a", "Line 9: .* “53” may be"),
        ("53 6a undo", "“undo” may be"),
        ("53 6a 65 moves", "“65” may be"),
        ("53 6f\n6h", "Line 1: These moves use both f and h"),
        ("Game 12\n53 6a", "they are for deal 12"),
        ("53 6a\nGame 6\n65", "Line 2: “Game”"),
        ("7X to temp", "“7X to” may be"),
        ("53 6a\n" + text.write_board(deal(5)), "Line 1: These moves stand above a board"),
        (text.write_board(deal(6)) + PLAIN, "a board that is not deal 5"),
    ],
)
def test_a_refusal_names_its_cause(solution, message):
    with pytest.raises(PasteError, match=message):
        replay(5, solution)


@given(st.integers(1, 10**6), st.integers(1, 15), st.integers(1, 4), st.booleans())
@settings(max_examples=20)
def test_an_exported_game_reads_back(number, count, cells, autoplay):
    play = wandered(number, count, cells=cells, autoplay=autoplay)
    reading = Reading.LONGEST_RUN if autoplay else Reading.LONGEST_RUN_MANUAL
    game = text.read_game(board=text.write_record(play, number), reading=reading)
    assert (game.deal, game.play) == (number, play)


@given(st.data())
@settings(max_examples=150)
def test_a_damaged_solution_is_refused_or_legal(data):
    solution = " ".join(LINE[:25])
    fragments = st.sampled_from([*" \n.:#-v19ah", "vf", "Moves:", "deal 3"]) | st.text(max_size=2)
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(solution))), data.draw(st.integers(0, 2))
        solution = solution[:at] + data.draw(fragments) + solution[at + cut :]
    try:
        play = replay(5, solution).play
    except PasteError:
        return
    assert Play.begin(deal(5), autoplay=play.autoplay).apply_all(play.line()) == play
