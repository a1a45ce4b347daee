"""The solver beside fc-solve, in one run on one core. Prints the table in docs/solver.md.

    python -m benchmarks.solver                  # about five minutes
    python -m benchmarks.solver verdicts hints   # some of the measures
    python -m benchmarks.solver all-cells        # only on request: slow, and needs gigabytes

Needs fc-solve (Debian: freecell-solver-bin) and the tests' reference data. Times are CPU times.
The exit status is 1 if a measure misses what it must reach.
"""

import argparse
import random
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from statistics import mean, median, quantiles
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from games.engine import CLASSIC_DEALS, Move, Play, deal, legal_moves
from games.solver import (
    MAX_BUDGET,
    NORMAL_BUDGET,
    Effort,
    Verdict,
    fewest_cells,
    judge,
    solve,
    warm_up,
)
from tests.support.reference import FOLDER

Question = TypeVar("Question")
Answer = TypeVar("Answer")

RANGE_SOLVER = "freecell-solver-range-parallel-solve"


class Row(NamedTuple):
    measure: str
    result: str
    must_reach: str = ""
    reached: bool = True


def timed(
    ask: Callable[[Question], Answer], questions: Iterable[Question]
) -> tuple[list[Answer], list[float]]:
    """The answers, and the milliseconds that each took."""
    answers, times = [], []
    for question in tqdm(list(questions), leave=False, disable=None):
        began = time.process_time()
        answers.append(ask(question))
        times.append((time.process_time() - began) * 1000)
    return answers, times


def peer_ms_per_deal(deals: range, preset: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, last = spent(), str(deals[-1])
    command = [RANGE_SOLVER, str(deals[0]), last, last, "-l", preset]
    subprocess.run(command, check=True, capture_output=True)
    return (spent() - before) * 1000 / len(deals)


def peer_move_count(number: int) -> int:
    """The length of the line from `fc-solve -l ve`, counted by our engine."""
    board = "".join(" ".join(map(str, column)) + "\n" for column in deal(number).columns)
    command = ["fc-solve", "-l", "ve", "-m", "-snx", "-"]
    output = subprocess.run(command, input=board, check=True, capture_output=True, text=True).stdout
    line = output.partition("\n")[2].partition("This game")[0].split()
    return Play.begin(deal(number), autoplay=False).apply_all(map(Move.parse, line)).moves


def verdicts() -> Iterator[Row]:
    peer = peer_ms_per_deal(CLASSIC_DEALS, "lg")
    answers, times = timed(lambda number: judge(deal(number)), CLASSIC_DEALS)
    others = {n: answer for n, answer in enumerate(answers, 1) if answer is not Verdict.WINNABLE}
    yield Row(
        "Verdicts on deals 1-32,000",
        f"{len(answers) - len(others):,} won; " + ", ".join(f"{n} {v}" for n, v in others.items()),
        "31,999 won, 11982 lost",
        others == {11982: Verdict.LOST},
    )
    yield Row(
        f"CPU a deal for those (`-l lg`: {peer:.2f} ms)",
        f"{mean(times):.2f} ms, {mean(times) / peer:.2f}x",
        "at most 3x",
        mean(times) <= 3 * peer,
    )
    answers, times = timed(lambda n: solve(deal(n), effort=Effort.ANY).verdict, CLASSIC_DEALS)
    yield Row(
        "The same, with each line spelled out and replayed in the engine",
        f"{answers.count(Verdict.WINNABLE):,} won; {mean(times):.1f} ms, {mean(times) / peer:.1f}x",
    )


def short_lines() -> Iterator[Row]:
    deals = range(1, 301)
    peer = peer_ms_per_deal(deals, "ve")
    yield Row(
        "`-l ve`: moves on deals 1-40, CPU a deal on 1-300",
        f"{mean(map(peer_move_count, deals[:40])):.1f} moves, {peer:.0f} ms",
    )
    for effort in Effort:
        answers, times = timed(lambda n, effort=effort: solve(deal(n), effort=effort), deals)
        moves = mean(answer.moves for answer in answers)
        all_won = all(answer.verdict is Verdict.WINNABLE for answer in answers)
        row = Row(
            f"Lines on deals 1-300 at `{effort.name}`, replay included",
            f"{moves:.2f} moves in {mean(times):.1f} ms, {mean(times) / peer:.3f}x",
            reached=all_won,
        )
        if effort is Effort.NORMAL:
            reached = all_won and moves <= 34.5 and mean(times) < peer
            row = row._replace(must_reach="34.5 moves, under 1x", reached=reached)
        yield row


def impossible() -> Iterator[Row]:
    numbers = (FOLDER / "impossible-deals.txt").read_text().split()
    answers, times = timed(judge, (deal(int(number)) for number in numbers))
    yield Row(
        f"The first {len(numbers)} impossible deals, normal budget",
        f"{answers.count(Verdict.LOST)} lost; median {median(times):.0f} ms, "
        f"longest {max(times):.0f} ms",
        "all lost",
        set(answers) == {Verdict.LOST},
    )


def cells(deals: int = 1000, budget: int = NORMAL_BUDGET) -> Iterator[Row]:
    lines = (FOLDER / "fewest-cells.txt").read_text().splitlines()[:deals]
    published = {int(number): int(fewest) for number, fewest in map(str.split, lines)}
    answers, times = timed(lambda number: fewest_cells(deal(number), budget=budget), published)
    decided = contradicted = 0
    for answer, fewest in zip(answers, published.values(), strict=True):
        at_most = 5 if answer.at_most is None else answer.at_most  # The table's 5 is "no win".
        decided += answer.at_least == at_most
        contradicted += not answer.at_least <= fewest <= at_most
    yield Row(
        f"Fewest cells on deals 1-{deals:,}, budget {budget:,}",
        f"{decided:,} decided, {contradicted} contradicted; mean {mean(times):.0f} ms, "
        f"longest {max(times):.0f} ms",
        "99% decided, none contradicted",
        not contradicted and decided >= 0.99 * deals,
    )


def mid_game(number: int) -> Play:
    """Partway along a careless winning line, then up to five moves at random."""
    chance = random.Random(number)
    line = solve(deal(number), effort=Effort.ANY).line
    play = Play.begin(deal(number)).apply_all(line[: chance.randint(1, len(line) * 2 // 3)])
    for _ in range(chance.randint(0, 5)):
        if moves := list(legal_moves(play.position)):
            play = play.apply(chance.choice(moves))
    return play


def hints() -> Iterator[Row]:
    answers, times = timed(solve, (mid_game(number).position for number in range(1, 1001)))
    tally = Counter(answer.verdict for answer in answers)
    p99 = quantiles(times, n=100)[-1]
    yield Row(
        "A hint from 1,000 mid-game positions",
        f"median {median(times):.0f} ms, p99 {p99:.0f} ms, longest {max(times):.0f} ms; "
        + ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict),
        "p99 at most 250 ms",
        p99 <= 250,
    )


MEASURES: dict[str, Callable[[], Iterator[Row]]] = {
    "verdicts": verdicts,
    "lines": short_lines,
    "impossible": impossible,
    "cells": cells,
    "all-cells": lambda: cells(len(CLASSIC_DEALS), MAX_BUDGET),
    "hints": hints,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the solver beside fc-solve.")
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}")
    chosen = parser.parse_args().measures or [name for name in MEASURES if name != "all-cells"]
    if unknown := set(chosen) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    if {"verdicts", "lines"} & set(chosen) and not shutil.which(RANGE_SOLVER):
        parser.error("install fc-solve (Debian: freecell-solver-bin) for the comparison")
    if {"impossible", "cells", "all-cells"} & set(chosen) and not FOLDER.is_dir():
        parser.error("set FREECELL_REFERENCE_DATA to the folder of reference data")

    warm_up()
    print("| Measure | Result | Must reach |\n| --- | --- | --- |")
    missed = False
    for name in chosen:
        for row in MEASURES[name]():
            mark = "" if row.reached else " **missed**"
            print(f"| {row.measure} | {row.result}{mark} | {row.must_reach} |", flush=True)
            missed |= not row.reached
    sys.exit(missed)


if __name__ == "__main__":
    main()
