import doctest
import random

from hypothesis import example, given
from hypothesis import strategies as st

import games.engine
from games.engine import (
    ALL_DEALS,
    DECK,
    Card,
    Control,
    Move,
    Play,
    Position,
    deal,
    legal_moves,
    parse_command,
)
from games.engine.notation import CELL_NAMES, COLUMN_NAMES
from games.engine.rules import resolve
from games.engine.transfers import cards_in
from tests.support.boards import position


@st.composite
def plays(draw):
    """A random walk from a random deal."""
    start = deal(draw(st.integers(1, ALL_DEALS[-1])), cells=draw(st.integers(0, 4)))
    play = Play.begin(start, autoplay=draw(st.booleans()))
    chooser = random.Random(draw(st.integers()))
    for _ in range(draw(st.integers(0, 30))):
        if moves := list(legal_moves(play.position)):
            play = play.apply(chooser.choice(moves))
    return play


@st.composite
def open_tables(draw):
    """A long run, a card that part of it fits, and any amount of free space."""
    run = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"
    target = draw(st.sampled_from(["KC", "QD", "JC", "TD", "9C", "8D", "7C", "6D", "5C", "4D"]))
    free_cells = draw(st.integers(0, 4))
    cells = " ".join(["-"] * free_cells + ["KD"] * (4 - free_cells))
    return position(run, target, *[""] * draw(st.integers(0, 3)), cells=cells, filler="KH")


@given(plays())
def test_all_52_cards_are_kept(play):
    now = play.position
    home = [Card.of(r + 1, suit) for suit, top in enumerate(now.foundations) for r in range(top)]
    in_cells = [card for card in now.cells if card is not None]
    assert sorted([*home, *in_cells, *sum(now.columns, ())]) == list(DECK)


@given(plays())
def test_undo_inverts_any_move_and_redo_repeats_it(play):
    for move in legal_moves(play.position):
        moved = play.apply(move)
        undone = moved.apply(Control.UNDO)
        assert (undone.position, undone.moves) == (play.position, play.moves)
        assert undone.apply(Control.REDO) == moved


@given(plays())
def test_notation_round_trips(play):
    assert Position.decode(play.position.encode()) == play.position
    written = [str(move) for move in play.line()]
    again = Play.begin(play.start, autoplay=play.autoplay).apply_all(map(parse_command, written))
    assert again == play


def one_at_a_time(count, source, destination, cells, spare_columns):
    """Single-card moves that carry a run, as a person without run moves would."""
    if count <= len(cells) + 1:
        used = cells[: count - 1]
        parked = [source + cell for cell in used]
        return [*parked, source + destination, *(cell + destination for cell in used[::-1])]
    spare, *others = spare_columns
    half = count // 2
    return [
        *one_at_a_time(half, source, spare, cells, others),
        *one_at_a_time(count - half, source, destination, cells, others),
        *one_at_a_time(half, spare, destination, cells, others),
    ]


@given(st.one_of(open_tables(), plays().map(lambda play: play.position)))
@example(position("QH JS TH 9S 8H 7S 6H 5S", "KC", "", "", cells="- KD KD KD", filler="KH"))
def test_every_allowed_run_can_be_played_one_card_at_a_time(table):
    play = Play.begin(table, autoplay=False)
    for move in legal_moves(table):
        count = resolve(table, move).cards
        if count == 1:
            continue
        cells = [c for c in CELL_NAMES[: len(table.cells)] if not cards_in(table, c)]
        spare = [c for c in COLUMN_NAMES if c != move.destination and not cards_in(table, c)]
        singles = one_at_a_time(count, move.source, move.destination, cells, spare)
        slowly = play.apply_all(Move(*single, count=1) for single in singles)
        assert slowly.position == play.apply(move).position


def test_the_example_in_the_package_docstring_runs():
    assert doctest.testmod(games.engine) == (0, 2)
