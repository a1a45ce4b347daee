"""What makes a win doubtful. These only measure; `services.examining` acts on them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from games.engine import SUITS, Control, Play, Position
from games.engine.notation import CELL_NAMES
from games.engine.rules import goes_home_by_itself
from games.engine.transfers import Transfer, cards_in, carry
from games.records.log import Entry

FASTEST_MS_A_MOVE = 300
"""Over the whole game, so that moves which arrive late and together cannot lower it."""

MIN_GAPS = 20
REGULAR_PERCENT = 80
BEAT_TOLERANCE_PERCENT = 5
MIN_BEAT_TOLERANCE_MS = 30

MIN_COPIED_MOVES = 20
"""Two people can well find the same line if it is shorter."""

CLEARED_MARGIN_PERCENT = 10
"""A player who was cleared at some pace may get this much faster before being held again."""

_CONTROLS = frozenset(Control)


class Beat(NamedTuple):
    ms: int
    """The median gap between moves."""
    on_beat: int
    gaps: int

    @property
    def tolerance_ms(self) -> int:
        return beat_tolerance_ms(self.ms)

    @property
    def is_mechanical(self) -> bool:
        return self.gaps >= MIN_GAPS and self.on_beat * 100 >= self.gaps * REGULAR_PERCENT


def ms_a_move(*, time_ms: int, moves: int) -> int:
    return time_ms // max(1, moves)


def beat_tolerance_ms(beat_ms: int) -> int:
    return max(MIN_BEAT_TOLERANCE_MS, beat_ms * BEAT_TOLERANCE_PERCENT // 100)


def telling_gaps(entries: Sequence[Entry]) -> dict[int, int]:
    """The waits that were the player's own, by the index of the entry that each led to.

    Both ends must be moves that arrived alone. A batch shows the network's timing, and undo or
    redo that of a key held down.
    """
    arrivals = Counter(entry.at_ms for entry in entries)
    return {
        index: pair[1].at_ms - pair[0].at_ms
        for index, pair in enumerate(pairwise(entries), start=1)
        if all(arrivals[entry.at_ms] == 1 and entry.command not in _CONTROLS for entry in pair)
    }


def beat_of(entries: Sequence[Entry]) -> Beat | None:
    gaps = list(telling_gaps(entries).values())
    if not gaps:
        return None
    beat_ms = median_low(gaps)
    on_beat = sum(abs(gap - beat_ms) <= beat_tolerance_ms(beat_ms) for gap in gaps)
    return Beat(beat_ms, on_beat, len(gaps))


def line_digest(play: Play) -> str:
    """The same for two lines that differ only in which empty cell or column they use, in moves
    that were taken back, or in who sent the safe cards home."""
    position, words = play.start, [repr(play.start.columns)]
    for step in play.done:
        words += _described(position, step[0])
        position = reduce(carry, step, position)
    return hashlib.blake2b(" ".join(words).encode(), digest_size=16).hexdigest()


def _described(before: Position, transfer: Transfer) -> list[str]:
    source, destination, count = transfer
    card = cards_in(before, source)[-count]
    if destination in SUITS:
        return [] if goes_home_by_itself(before, card) else [str(card), "home"]
    if destination in CELL_NAMES:
        return [str(card), "cell"]
    column = cards_in(before, destination)
    return [str(card), str(column[-1]) if column else "column"]
