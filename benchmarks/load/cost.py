"""A move's CPU as a multiple of the yardstick's, and its time to the opponents' sockets."""

import asyncio
import math
from argparse import Namespace

from benchmarks.load.crowd import Crowd
from benchmarks.load.meter import (
    cpu_ms_beside,
    listed,
    percentile,
    print_head,
    print_row,
    site_for,
    verdict,
)
from benchmarks.rig import races
from benchmarks.rig.players import signed_in
from benchmarks.rig.programs import Yardstick
from benchmarks.rig.racers import Racer, RestRacer
from benchmarks.rig.site import Site

RACERS = 80
CASES = {"Socket": (Racer, 1.0), "REST": (RestRacer, 2.5)}
"""How the moves are sent, and the most that one may cost."""


async def run(options: Namespace) -> bool:
    with (
        site_for(options) as site,
        Yardstick(site.folder) as yardstick,
    ):
        async with signed_in(site, RACERS) as players:
            await cpu_ms_beside(yardstick, site, asyncio.sleep(2))
            print_head(
                *("Move", "From command", "Web ms", "PostgreSQL ms", "Redis ms", "Yardstick ms"),
                *("Ratio", "Median ms", "p99 ms", "Errors"),
            )
            met = []
            for name in options.by:
                kind, limit = CASES[name]
                crowd = Crowd(site, kind)
                await crowd.admit(players)
                for command in options.commands:
                    await _skip_to(command, crowd)
                    ratio = await _measure((name, f"{command:,}"), crowd, site, yardstick, options)
                    met.append(ratio <= limit)
                await crowd.leave()
        return verdict(site, []) and all(met)


async def _skip_to(command: int, crowd: Crowd) -> None:
    for room in crowd.rooms:
        for racer in room:
            racer.make_moves(max(0, command - len(racer.made_at)))
        if await races.stragglers(room, after_s=60):
            raise RuntimeError(f"A room did not reach command {command:,}: {crowd.tally.errors}")


async def _measure(
    labels: tuple[str, str], crowd: Crowd, site: Site, yardstick: Yardstick, options: Namespace
) -> float:
    cpu, unit = await cpu_ms_beside(yardstick, site, crowd.play(options.seconds))
    tally = crowd.tally
    web, postgres, redis = (cpu[part] / tally.acknowledged for part in ("web", "postgres", "redis"))
    figures = (f"{value:.2f}" for value in (web, postgres, redis, unit, web / unit))
    delays = (f"{1000 * percentile(tally.delays_s, share):.0f}" for share in (0.5, 0.99))
    print_row(*labels, *figures, *delays, listed(tally.errors.items()))
    return math.inf if tally.errors else web / unit
