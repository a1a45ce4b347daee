"""The chart of move timing: a bar for the wait before each command, on a logarithmic scale.

Lengths are percentages of the plot, so that it fits any width and its labels keep their size.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.moderation import rules
from games.records.log import Entry

MAX_BARS = 400
SHORTEST_MS, LONGEST_MS = 30, 60_000
TICKS = {100: "0.1 s", 1000: "1 s", 10_000: "10 s"}
_STUB = 2.0


class Bar(NamedTuple):
    step: int
    gap_ms: int
    is_telling: bool
    x: float
    y: float
    height: float


class TimingChart(NamedTuple):
    bars: list[Bar]
    bar_width: float
    ticks: list[tuple[float, str]]
    beat: rules.Beat | None
    beat_y: float
    left_out: int


def timing_chart(entries: Sequence[Entry]) -> TimingChart | None:
    if not entries:
        return None
    telling, beat = rules.telling_gaps(entries), rules.beat_of(entries)
    times = [0, *(entry.at_ms for entry in entries[:MAX_BARS])]
    slot = 100 / (len(times) - 1)
    bars = [
        Bar(
            step=index + 1,
            gap_ms=at - before,
            is_telling=index in telling,
            x=round(index * slot, 2),
            y=_y(at - before),
            height=round(100 - _y(at - before), 2),
        )
        for index, (before, at) in enumerate(pairwise(times))
    ]
    return TimingChart(
        bars=bars,
        bar_width=round(slot * 0.8, 2),
        ticks=[(_y(ms), label) for ms, label in TICKS.items()],
        beat=beat,
        beat_y=_y(beat.ms if beat else 0),
        left_out=len(entries) - len(bars),
    )


def _y(gap_ms: int) -> float:
    within = min(max(gap_ms, SHORTEST_MS), LONGEST_MS)
    share = math.log(within / SHORTEST_MS) / math.log(LONGEST_MS / SHORTEST_MS)
    return round(100 - max(_STUB, 100 * share), 2)
