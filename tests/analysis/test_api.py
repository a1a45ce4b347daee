import pytest

from accounts.models import User
from games.analysis import pool
from games.analysis.facts import known_pars
from games.analysis.help import Caller
from games.analysis.models import Difficulty
from games.analysis.text import write_board, write_record
from games.engine import Move, Play, deal
from games.records.models import Game
from games.solver import fewest_cells, solve
from tests.analysis.samples import part_way, played, post
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, play, start

pytestmark = pytest.mark.django_db
SOLUTION = " ".join(WINNING_LINES[617])


def test_a_deal_is_solved_by_number_and_by_its_cards():
    answer = post(client_for(), "analysis/", deal=617).json()
    assert (answer["verdict"], answer["deal"], answer["columns"][0][0]) == ("winnable", 617, "7D")
    assert played(617, answer["solution"]).position.is_won
    assert post(client_for(), "analysis/", board=write_board(deal(617))).json() == answer


def test_a_game_in_progress_is_solved_from_where_it_stands():
    position = part_way(617, 30).position
    by_board = post(client_for(), "analysis/", board=write_board(position)).json()
    assert by_board["deal"] is None
    assert Play.begin(position).apply_all(map(Move.parse, by_board["solution"])).position.is_won
    moves = " ".join(WINNING_LINES[617][:30])
    by_moves = post(client_for(), "analysis/", deal=617, solution=moves).json()
    assert by_moves == {**by_board, "deal": 617}


@pytest.mark.parametrize(("cells", "verdict"), [(0, "lost"), (2, "lost"), (3, "winnable")])
def test_the_number_of_cells_decides(cells, verdict):
    answer = post(client_for(), "analysis/", deal=1, cells=cells).json()
    assert (answer["verdict"], bool(answer["solution"])) == (verdict, verdict == "winnable")


@pytest.mark.parametrize("route", ["analysis/", "analysis/review/", "imports/", "imports/preview/"])
@pytest.mark.parametrize(
    "body",
    [
        {},
        {"deal": 0},
        {"deal": 10**30},
        {"deal": 1, "cells": 5},
        {"deal": 1, "board": write_board(deal(1))},
        {"deal": 1, "solution": ""},
        {"deal": 1, "solution": ["6a"]},
        {"deal": 1, "solution": "6a", "reading": "mine"},
        {"board": ""},
        {"board": {"a": 1}},
        {"board": "AS\x00"},
        {"board": "AS " * 30_000},
        {"board": "6.17"},
    ],
)
def test_bad_input_is_a_400_and_makes_no_guest(route, body):
    answer = post(client_for(), route, **body)
    assert (answer.status_code, User.objects.count()) == (400, 0)
    assert answer.json()["detail"]


def test_an_imported_win_is_never_ranked_and_leaves_the_running_game(alice):
    running = start(alice, 1)
    answer = post(client_for(alice), "imports/", deal=617, solution=SOLUTION)
    game = answer.json()
    assert (answer.status_code, game["status"], game["deal"]) == (201, "won", 617)
    assert "left out" in game["reading_description"]
    assert not Game.objects.ranked().exists()
    assert Game.objects.running_solo().get() == running


def test_an_illegal_move_is_a_422_that_names_it():
    answer = post(client_for(), "imports/", deal=617, solution="7a 7b\n1a")
    assert (answer.status_code, answer.json()["index"], answer.json()["line"]) == (422, 2, 2)
    assert "Move 3, 1a" in answer.json()["detail"]
    assert post(client_for(), "imports/", deal=617).status_code == 400


def test_a_visitor_plays_on_from_a_pasted_position():
    client = client_for()
    game = post(client, "imports/", board=write_board(part_way(617, 30).position)).json()
    assert (game["status"], game["deal"]) == ("playing", None)
    rest = WINNING_LINES[617][30:]
    assert post(client, f"games/{game['id']}/moves/", version=0, moves=rest).data["status"] == "won"
    assert not Game.objects.clean_wins().exists()


@pytest.mark.parametrize(
    "record",
    [
        write_record(played(617, ["7a", "7b"], cells=2), 617),
        f"Solution: deal 617 with 2 free cells\n{write_board(deal(617))}\n7a 7b",
        "Game #617 with 2 free cells\n7a 7b",
    ],
)
def test_a_whole_game_can_be_pasted_as_either_field(record):
    for field in ("board", "solution"):
        seen = post(client_for(), "imports/preview/", **{field: record}).json()
        assert (seen["deal"], seen["line"]) == (617, ["7a", "7b"])
        assert seen["start_position"]["cells"] == [None, None]


def test_a_long_paste_is_read_and_counts_as_several(monkeypatch):
    counted = []
    monkeypatch.setattr(Caller, "count", lambda _, limit: counted.append(limit))
    board = write_board(deal(617)) + " " * 300_000
    seen = post(client_for(), "imports/preview/", board=board).json()
    assert (seen["deal"], seen["notes"]) == (617, ["The board: a column on each line."])
    assert len(counted) == 5


def test_facts_are_computed_once_and_hold_no_moves(monkeypatch):
    facts = client_for().get("/api/v1/deals/1/facts/").json()
    par = post(client_for(), "analysis/", deal=1).json()["moves"]
    assert facts == {
        "deal": 1,
        "verdict": "winnable",
        "par": par,
        "fewest_cells": 3,
        "difficulty": "hard",
    }
    monkeypatch.setattr(pool, "place", None)
    assert client_for().get("/api/v1/deals/1/facts/").json() == facts
    assert known_pars([1, 2, None]) == {1: par}
    assert client_for().get("/api/v1/deals/0/facts/").status_code == 404


def test_an_impossible_deal_has_no_par():
    facts = client_for().get("/api/v1/deals/11982/facts/").json()
    assert (facts["verdict"], facts["par"], facts["difficulty"]) == ("lost", None, None)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_new_game_by_difficulty(difficulty):
    game = post(client_for(), "games/winnable/", difficulty=difficulty).json()
    assert max(1, fewest_cells(deal(game["deal"])).exactly) == difficulty.cells
    assert Game.objects.get().picked


def test_a_winnable_game_with_fewer_cells():
    game = post(client_for(), "games/winnable/", free_cells=0, pool="all").json()
    assert (game["cells"], fewest_cells(deal(game["deal"])).exactly) == ([], 0)
    refusal = post(client_for(), "games/winnable/", free_cells=2, difficulty="hard")
    assert (refusal.status_code, refusal.json()["code"]) == (422, "too_few_cells")


def test_a_win_with_fewer_cells_stays_off_the_four_cell_board(alice, bob, commit_hooks):
    line = [str(move) for move in solve(deal(1, cells=3)).line]
    for player, cells in ((alice, 3), (bob, 4)):
        assert play(start(player, 1, free_cells=cells), line).status == "won"
    board = client_for().get("/api/v1/leaderboards/deals/1/").json()["results"]
    assert [row["username"] for row in board] == ["bob"]
