"""The solver's public answers."""

import doctest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import games.solver
from games.engine import IMPOSSIBLE_XP_DEALS, Move, Play, Position, deal
from games.solver import (
    MAX_BUDGET,
    Effort,
    FewestCells,
    Solution,
    Verdict,
    exhaustive,
    fewest_cells,
    judge,
    solve,
)
from games.solver.boards import lay_out
from games.solver.moves import auto_play
from games.solver.strategies import ANY_WIN
from tests.support import reference
from tests.support.boards import position


def assert_wins(start, solution, *, autoplay=True):
    play = Play.begin(start, autoplay=autoplay).apply_all(
        Move.parse(str(move)) for move in solution.line
    )
    assert solution.verdict is Verdict.WINNABLE
    assert play.position.is_won
    assert play.moves == solution.moves
    assert play.line() == list(solution.line)


def test_the_example_in_the_package_runs():
    results = doctest.testmod(games.solver)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("effort", Effort)
def test_a_line_wins_at_every_effort(effort, autoplay):
    for number in (617, 2**33 - 1):
        solution = solve(deal(number), effort=effort, autoplay=autoplay)
        assert_wins(deal(number), solution, autoplay=autoplay)


def test_the_move_count_is_the_same_with_auto_play_off():
    for number in range(1, 11):
        on, off = (solve(deal(number), effort=Effort.QUICK, autoplay=on) for on in (True, False))
        assert on.moves == off.moves
        assert len(on.line) < len(off.line)


def test_more_effort_finds_shorter_lines():
    totals = [
        sum(solve(deal(number), effort=effort).moves for number in range(1, 21))
        for effort in (Effort.ANY, Effort.QUICK, Effort.NORMAL)
    ]
    assert totals[0] > totals[1] > totals[2]
    assert totals[2] / 20 <= 34.5


def test_nothing_goes_home_before_the_first_move():
    start = position("KC QC", "KD", "", "", "", "", "", "", home=(11, 12, 13, 13))
    assert solve(start) == Solution(Verdict.WINNABLE, (Move("1", "h"),), moves=0)
    assert [str(move) for move in solve(start, autoplay=False).line] == ["1h", "1h", "2h"]


def test_a_won_game_needs_no_moves():
    won = Position(((),) * 8, (None,) * 4, (13,) * 4)
    assert solve(won) == Solution(Verdict.WINNABLE)


@pytest.mark.parametrize("number", sorted(IMPOSSIBLE_XP_DEALS))
def test_an_impossible_deal_is_proved_lost(number):
    assert solve(deal(number)) == Solution(Verdict.LOST)


@pytest.mark.parametrize("budget", [1, 2, 100, 5000])
def test_a_spent_budget_is_unknown_and_never_lost(budget):
    assert judge(deal(11982), budget=budget) is Verdict.UNKNOWN
    assert solve(deal(11982), budget=budget) == Solution(Verdict.UNKNOWN)


@pytest.mark.filterwarnings("error")
def test_plain_python_gives_the_verdicts_of_compiled_code():
    games = [deal(number, cells) for number in range(1, 7) for cells in (0, 4)]
    verdicts = [judge(game, budget=900, compiled=False) for game in games]
    assert verdicts == [judge(game, budget=900) for game in games]
    assert set(verdicts) == set(Verdict)


def test_a_win_is_still_found_when_best_first_is_stuck_in_a_dead_end():
    start = deal(541, cells=2)
    layout, board = lay_out(start)
    stuck = exhaustive.search(layout, auto_play(layout, board), ANY_WIN, 300_000)
    assert not stuck.is_won
    line = solve(start, effort=Effort.ANY, budget=300_000).line
    assert Play.begin(start).apply_all(line).position.is_won


def test_fewest_cells_agree_with_the_published_table():
    for line in reference.path("fewest-cells.txt").read_text().splitlines()[:60]:
        number, cells = map(int, line.split())
        assert fewest_cells(deal(number)).exactly == cells


def test_a_line_keeps_to_the_cells_that_the_game_has():
    for number, cells in ((164, 0), (2, 1), (3, 2), (1, 3)):
        assert_wins(deal(number, cells), solve(deal(number, cells)))


def test_fewest_cells_say_what_is_left_open():
    assert fewest_cells(deal(11982)) == FewestCells(at_least=5, at_most=None)
    undecided = fewest_cells(deal(11982), budget=5000)
    assert undecided.at_least < 5
    assert undecided.exactly is None


def test_fewest_cells_count_those_in_use():
    start = position("KC", "", "", "", "", "", "", "", cells="- KD - KH", home=(12, 12, 12, 13))
    assert fewest_cells(start).exactly == 2


def test_threads_get_the_same_answers():
    starts = [deal(number) for number in (1, 2, 11982, 617)] * 2
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(solve, starts)) == list(map(solve, starts))


def test_a_position_with_a_wrong_deck_is_refused():
    first, *others = deal(1).columns
    for column in (first[1:], (*first, first[0]), (first[1], *first[1:])):
        with pytest.raises(ValueError, match="each of the 52 cards"):
            judge(replace(deal(1), columns=(column, *others)))


@pytest.mark.parametrize("budget", [0, -1, MAX_BUDGET + 1])
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(ValueError, match="A budget is 1 to"):
        judge(deal(1), budget=budget)
