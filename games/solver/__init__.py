"""A FreeCell solver: verdicts that are proofs, and short lines that the engine has replayed.

>>> from games.engine import deal
>>> judge(deal(11982)).value
'lost'
>>> solve(deal(617)).moves < 45
True
>>> fewest_cells(deal(1)).exactly
3

Importing compiles nothing. Every function is deterministic and safe to call from threads.
"""

from games.solver.proofs import DeadEnd, dead_end, win_within
from games.solver.solving import (
    MAX_BUDGET,
    NORMAL_BUDGET,
    Effort,
    FewestCells,
    Solution,
    Verdict,
    fewest_cells,
    judge,
    solve,
    warm_up,
)

__all__ = [
    "MAX_BUDGET",
    "NORMAL_BUDGET",
    "DeadEnd",
    "Effort",
    "FewestCells",
    "Solution",
    "Verdict",
    "dead_end",
    "fewest_cells",
    "judge",
    "solve",
    "warm_up",
    "win_within",
]
