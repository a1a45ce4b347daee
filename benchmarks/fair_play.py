"""How often the rhythm rule holds simulated players and scripts, on good and on slow links.

    python -m benchmarks.fair_play

The players are a model, with log-normal gaps between moves. No recorded play went into it.
"""

import random
from collections.abc import Callable
from itertools import accumulate

from games.moderation.rules import beat_of
from games.records.log import Entry

GAMES, MOVES = 2000, 60
ROUND_TRIPS_MS = (40, 300, 1000)
LINK_JITTER = 0.1

chance = random.Random(1)

MOVERS: dict[str, Callable[[], float]] = {
    "Thinking: median 2 s, sigma 0.8": lambda: 2000 * chance.lognormvariate(0, 0.8),
    "Fast: median 1 s, sigma 0.4": lambda: 1000 * chance.lognormvariate(0, 0.4),
    "Rehearsed: median 0.35 s, sigma 0.2": lambda: 350 * chance.lognormvariate(0, 0.2),
    "Drumming: median 0.35 s, sigma 0.08": lambda: 350 * chance.lognormvariate(0, 0.08),
    "Script: every 0.5 s": lambda: 500,
    "Script: every 2 s": lambda: 2000,
    "Script: 1 to 3 s at random": lambda: chance.uniform(1000, 3000),
}


def as_logged(made_at: list[float], round_trip_ms: int) -> list[Entry]:
    """The page has one batch in flight, and the moves made meanwhile go in the next."""
    entries: list[Entry] = []
    free_at = 0.0
    while len(entries) < len(made_at):
        sent_at = max(free_at, made_at[len(entries)])
        batch = sum(at <= sent_at for at in made_at[len(entries) :])
        there, back = (round_trip_ms / 2 * chance.lognormvariate(0, LINK_JITTER) for _ in range(2))
        entries += [Entry("1a", round(sent_at + there))] * batch
        free_at = sent_at + there + back
    return entries


def share_held(gap_ms: Callable[[], float], round_trip_ms: int) -> float:
    games = (list(accumulate(gap_ms() for _ in range(MOVES))) for _ in range(GAMES))
    beats = (beat_of(as_logged(made_at, round_trip_ms)) for made_at in games)
    return sum(beat is not None and beat.is_mechanical for beat in beats) / GAMES


if __name__ == "__main__":
    print(f"Held, of {GAMES:,} games of {MOVES} moves, at round trips of {ROUND_TRIPS_MS} ms")
    for name, mover in MOVERS.items():
        print(f"{name:38}", *(f"{share_held(mover, ms):8.1%}" for ms in ROUND_TRIPS_MS))
