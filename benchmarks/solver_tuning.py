"""Tune one of the solver's strategies, and print it for games/solver/strategies.py.

    python -m benchmarks.solver_tuning any-win --rounds 100

An evolution strategy: each round tries random changes to the weights, each with its opposite, on
fresh deals, and steps towards those that did better. Costs are counts rather than times, so a
busy machine gives the same result. The deals lie beyond all that the benchmark reports.
"""

import argparse
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from games.engine import deal
from games.solver import beam, exhaustive
from games.solver.boards import Board, Layout, lay_out
from games.solver.moves import auto_play
from games.solver.scoring import Strategy, Traits
from games.solver.strategies import ANY_WIN, SHORT_LINE

TUNING_DEALS = (100_000_000, 200_000_000)
PAIRS = 12
SPREAD = 5.0

Cost = Callable[[Layout, Board, Strategy], float]


def positions_searched(layout: Layout, start: Board, strategy: Strategy) -> float:
    """The root keeps one hard deal from deciding a round."""
    return float(exhaustive.search(layout, start, strategy, 20_000).positions ** 0.5)


def line_length(layout: Layout, start: Board, strategy: Strategy) -> float:
    line = beam.search(layout, start, strategy, beam.Beam(60, breaks_runs=False), depth=50)
    return len(line) if line else 50


TARGETS: dict[str, tuple[Strategy, Cost, int]] = {
    "any-win": (ANY_WIN, positions_searched, 200),
    "short-line": (SHORT_LINE, line_length, 50),
}


def as_strategy(values: NDArray[np.float64]) -> Strategy:
    *weights, crowding = (round(value) for value in values)
    return Strategy(Traits(*weights), max(crowding, 1))


def tune(strategy: Strategy, cost: Cost, deals: int, rounds: int, step: float) -> Strategy:
    random = np.random.default_rng(0)
    values = np.array([*strategy.weights, strategy.crowding], float)
    spreads = np.full(len(values), SPREAD)
    spreads[[Traits._fields.index("cards_out"), -1]] /= 2  # These multiply the largest counts.
    for done in (progress := trange(rounds)):
        laid_out = (lay_out(deal(int(n))) for n in random.integers(*TUNING_DEALS, deals))
        starts = [(layout, auto_play(layout, board)) for layout, board in laid_out]
        changes = random.normal(size=(PAIRS, len(values))) * spreads
        trials = map(as_strategy, np.concatenate([values + changes, values - changes]))
        costs = np.array([np.mean([cost(*start, trial) for start in starts]) for trial in trials])
        gains = costs[PAIRS:] - costs[:PAIRS]
        values += step * (1 - done / rounds) * gains @ changes / (PAIRS * gains.std() + 1e-9)
        progress.set_postfix(cost=f"{costs.mean():.2f}", refresh=False)
    return as_strategy(values)


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune one of the solver's strategies.")
    parser.add_argument("strategy", choices=TARGETS)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--step", type=float, default=1.0, help="the size of the first step")
    options = parser.parse_args()
    print(tune(*TARGETS[options.strategy], options.rounds, options.step))


if __name__ == "__main__":
    main()
