"""Server CPU to end a race at its time limit and show its runs, with long games and short."""

import asyncio
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from benchmarks.load.crowd import endless
from benchmarks.load.meter import cpu_ms_during, print_head, print_row, site_for, verdict
from benchmarks.rig import races
from benchmarks.rig.players import Player, signed_in
from benchmarks.rig.racers import Racer, Tally
from benchmarks.rig.site import Site

SHORT, LONG = 500, 40_000
"""Commands in each of the two games."""
MOST_TIMES = 4
SHORTEST_LIMIT_S = 10
READS = 3
REPEATS = 2
MARGIN_S = 0.2
DEAL = 617


class Cost(NamedTuple):
    ending_ms: float
    reading_ms: float


async def run(options: Namespace) -> bool:
    costs = defaultdict(list)
    with site_for(options) as site:
        async with signed_in(site, 2) as players:
            await _time_out(site, players, SHORT, SHORTEST_LIMIT_S)  # To warm up.
            for _ in range(REPEATS):
                costs[SHORT].append(await _time_out(site, players, SHORT, SHORTEST_LIMIT_S))
                costs[LONG].append(await _time_out(site, players, LONG, options.time_limit))

        print_head("Commands a game", "Web ms to end", f"Web ms for {READS} reads", "Ratio")
        ratios = {n: mean(map(sum, costs[n])) / mean(map(sum, costs[SHORT])) for n in costs}
        for commands, each in costs.items():
            parts = (f"{mean(part):,.0f}" for part in zip(*each, strict=True))
            print_row(f"{commands:,}", *parts, f"{ratios[commands]:.1f}")
        missed = ratios[LONG] > MOST_TIMES
        return verdict(site, [f"Long games may cost {MOST_TIMES} times as much."] if missed else [])


async def _time_out(site: Site, players: Sequence[Player], commands: int, limit_s: int) -> Cost:
    racers = await races.start_race(players, Tally(), deal=DEAL, time_limit_s=limit_s)
    await races.take_up_cards(racers)
    for racer in racers:
        racer.script = endless(racer.script, commands)
        racer.make_moves(commands)
    behind = await races.stragglers(racers, after_s=limit_s)
    race = await players[0].get(f"races/{racers[0].code}/")
    ends_at = time.monotonic() + (race["ends_in_ms"] or 0) / 1000
    if behind or ends_at < time.monotonic() + 2 * MARGIN_S:
        raise RuntimeError(f"{commands:,} commands took over {limit_s} s. Raise --time-limit.")

    await asyncio.sleep(ends_at - MARGIN_S - time.monotonic())
    ending = await cpu_ms_during(site, asyncio.wait_for(races.until_finished(racers), 60))
    reading = await cpu_ms_during(site, _read_runs(racers[0]))
    await races.leave(racers)
    return Cost(ending["web"], reading["web"])


async def _read_runs(racer: Racer) -> None:
    for _ in range(READS):
        runs = (await racer.player.get(f"races/{racer.code}/runs/"))["results"]
        if [bool(run["home_over_time"]) for run in runs] != [True, True]:
            raise RuntimeError(f"Race {racer.code} does not show both runs.")
    await asyncio.sleep(MARGIN_S)  # For what the server does after its last answer.
