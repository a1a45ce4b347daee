"""The shipped puzzles are what they claim to be, by the engine, a plain search and fc-solve."""

import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command

from benchmarks import puzzles as peer
from games.engine import Move, Position, deal, legal_moves
from games.engine.rules import auto_play
from games.learning.searches import proving
from games.learning.searches.proving import after, outcome
from games.learning.services.stock import shipped
from games.solver import Verdict, dead_end, judge, win_within
from tests.puzzles.support import played
from tests.support import needs

SAVES = [find for find in shipped() if find.kind == "save"]
FINISHES = [find for find in shipped() if find.kind == "finish"]


@pytest.fixture(autouse=True)
def _in_one_run():
    needs.one_run_only()


def reachable(start, moves):
    """By the engine alone: every position within that many moves."""
    seen, edge = {outcome(start): start}, [start]
    for _ in range(moves):
        reached = (after(each, move) for each in edge for move in legal_moves(each))
        new = {outcome(each): each for each in reached if outcome(each) not in seen}
        seen, edge = seen | new, [each for each in new.values() if not each.is_won]
        if not edge:
            break
    return list(seen.values())


def test_a_new_site_has_over_300_of_each_kind_and_none_twice():
    assert min(len(SAVES), len(FINISHES)) > 300
    assert len({find.name() for find in shipped()}) == len(shipped())


def test_in_every_save_each_legal_move_has_a_verdict_and_most_lose():
    for find in SAVES:
        start, answers = Position.decode(find.position), find.proof["answers"]
        assert auto_play(start)[0] == start
        assert sorted(map(str, legal_moves(start))) == sorted([*answers, *find.proof["losing"]])
        assert 0 < len(answers) < len(find.proof["losing"])
        for move in legal_moves(start):
            right = Verdict.WINNABLE if str(move) in answers else Verdict.LOST
            assert judge(after(start, move)) is right


def test_a_right_move_wins_and_can_never_be_taken_back_by_playing_on():
    for find in SAVES[::15]:
        start = Position.decode(find.position)
        for move, line in find.proof["answers"].items():
            assert played(start, [move, *line.split()]).position.is_won
            ahead = reachable(after(start, Move.parse(move)), 2)
            assert outcome(start) not in map(outcome, ahead)


def test_a_refutation_counts_the_positions_that_the_engine_can_reach():
    for find in SAVES[::30]:
        for move, why in find.proof["losing"].items():
            if why["positions"] < 40:
                ahead = reachable(played(find.position, [move]).position, 40)
                end = played(find.position, [move, *why["line"].split()]).position
                assert len(ahead) == why["positions"]
                assert end.cards_home == max(each.cards_home for each in ahead) < 52


def test_fc_solve_agrees_on_a_sample():
    needs.program("fc-solve")
    tally = sum(map(peer.compare, peer.sample(6)), Counter())
    assert set(tally) == {"both win", "both lose"}


def test_every_finish_is_won_in_its_number_of_moves():
    for find in FINISHES:
        for move, line in find.proof["answers"].items():
            play = played(find.position, [move, *line.split()])
            assert (play.position.is_won, play.moves) == (True, find.goal)


@pytest.mark.parametrize(("goal", "count"), [(2, 10), (3, 6)])
def test_the_engine_finds_no_shorter_finish(goal, count):
    finds = [find for find in FINISHES if find.goal == goal][:count]
    assert len(finds) == count
    for find in finds:
        assert not any(each.is_won for each in reachable(Position.decode(find.position), goal - 1))


def test_the_bound_on_moves_never_hides_a_shorter_win(monkeypatch):
    monkeypatch.setattr("games.solver.proofs._in_the_way", lambda position: 0)
    for find in [find for find in FINISHES if find.goal == 4][:6]:
        shorter = win_within(Position.decode(find.position), 3, budget=1_000_000)
        assert shorter.verdict is Verdict.LOST


def test_what_is_undecided_is_never_a_proof_or_a_puzzle(monkeypatch):
    assert win_within(deal(1), 60, budget=10).verdict is Verdict.UNKNOWN
    assert dead_end(deal(11982), budget=10) is None
    start = Position.decode(SAVES[0].position)
    undecided = played(start, [next(iter(SAVES[0].proof["losing"]))]).position
    monkeypatch.setattr(
        proving, "judge", lambda at, budget: Verdict.UNKNOWN if at == undecided else judge(at)
    )
    assert proving.prove_save(start) is None


def test_a_position_in_which_a_card_can_go_from_cell_to_cell_is_no_save():
    assert proving.prove_save(played(deal(617), ["7a", "7b", "7c"]).position) is None


def test_the_command_makes_the_shipped_file():
    output = StringIO()
    call_command("mine_puzzles", save=1, finish=2, stdout=output)
    made = [proving.Find(**json.loads(line)) for line in output.getvalue().splitlines()]
    assert [find.position for find in made] == [f.position for f in SAVES[:1] + FINISHES[:2]]
