"""The lines that pace bots play."""

from enum import StrEnum

from games import engine, solver
from games.analysis import pool


class Strength(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


_EFFORTS = {
    Strength.EASY: solver.Effort.ANY,
    Strength.MEDIUM: solver.Effort.QUICK,
    Strength.HARD: solver.Effort.THOROUGH,
}


def pace_line(*, deal: int, strength: Strength) -> list[str] | None:
    """Moves that win with auto-play on, or None if none were found. Waits for the solver."""
    solution = pool.run(solver.solve, engine.deal(deal), effort=_EFFORTS[strength])
    return [str(move) for move in solution.line] or None
