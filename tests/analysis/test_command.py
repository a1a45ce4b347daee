import os

import pytest
from django.core.management import CommandError, call_command

from games.analysis import text
from games.engine import deal
from tests.analysis.samples import played


@pytest.fixture
def solve(capsys):
    def run(*arguments):
        call_command("solve", *map(str, arguments))
        return capsys.readouterr()

    return run


def test_a_number_prints_a_game_that_can_be_pasted_back(solve):
    printed = solve(617, "--effort", "normal").out
    play = text.read_game(board=printed).play
    assert (play.start, play.position.is_won) == (deal(617), True)
    assert f"winnable in {play.moves} moves" in printed


def test_a_range_lists_the_lost_deals_and_shows_progress(solve):
    printed = solve("11,980-11,984")
    assert printed.out == "11982\tlost\n# 4 winnable, 1 lost, 0 unknown\n"
    assert "0/5" in printed.err


def test_a_range_with_an_effort_prints_lines(solve):
    rows = [row.split("\t") for row in solve("1..2", "--effort", "quick").out.splitlines()[:2]]
    assert [played(int(row[0]), row[3].split()).position.is_won for row in rows] == [True, True]


def test_a_file_in_windows_unicode(solve, tmp_path):
    (tmp_path / "board").write_text(text.write_board(deal(1)), encoding="utf-16")
    printed = solve(tmp_path / "board", "--cells", 2).out
    assert printed.startswith("Deal 1 with 2 free cells")
    assert "# lost" in printed


def test_a_file_gives_its_own_free_cells_and_is_told_how_it_was_read(solve, tmp_path):
    (tmp_path / "board").write_text("NumFcs=2\n" + text.write_board(deal(1)))
    printed = solve(tmp_path / "board")
    assert printed.out.startswith("Deal 1 with 2 free cells")
    assert "2 free cells, as the text says." in printed.err


def test_a_small_budget_is_unknown(solve):
    assert "# unknown" in solve(11982, "--budget", 100).out


@pytest.mark.parametrize(
    ("what", "message"),
    [
        ("0", "numbered from 1"),
        ("6.17", "not a deal number"),
        ("6,17", "not a deal number"),
        ("9-2", "backwards"),
        ("nowhere", "or a file"),
        (os.devnull, "no cards"),
    ],
)
def test_a_mistake_is_named(solve, what, message):
    with pytest.raises(CommandError, match=message):
        solve(what)
