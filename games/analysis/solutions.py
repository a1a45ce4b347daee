"""The solver's line for a deal or a board, with no game behind it."""

from games import solver
from games.analysis import pool
from games.analysis.askers import LONG_SEARCHES, Asker, helping
from games.analysis.facts import facts_of
from games.analysis.subjects import Subject
from games.engine import MAX_CELLS, Move, Play


def give_solution(*, asker: Asker, deal: int | None, play: Play) -> solver.Solution:
    """From where `play` stands. For a fresh deal it is the line that sets par."""
    with helping(asker, Subject.of(deal, play.start)):
        asker.count(LONG_SEARCHES)
        if deal and play.autoplay and not play.done and len(play.start.cells) == MAX_CELLS:
            facts = facts_of(deal)
            line = tuple(map(Move.parse, facts.line.split()))
            return solver.Solution(solver.Verdict(facts.verdict), line, facts.par or 0)
        return pool.run(
            solver.solve,
            play.position,
            effort=solver.Effort.THOROUGH,
            autoplay=play.autoplay,
            budget=pool.BUDGET,
        )
