"""Server CPU for one move, as a multiple of the yardstick's, early and late in a game."""

import asyncio
import math
from argparse import Namespace

from benchmarks.load.crowd import MOVE_EVERY_S, Crowd
from benchmarks.load.meter import (
    cpu_ms_during,
    listed,
    print_head,
    print_row,
    site_for,
    yardstick_ms,
)
from benchmarks.rig import races
from benchmarks.rig.players import signed_in
from benchmarks.rig.programs import Yardstick
from benchmarks.rig.racers import Racer, RestRacer
from benchmarks.rig.site import Site

RACERS = 80
CASES = {"Socket": (Racer, 0.75), "REST": (RestRacer, 2.5)}
"""How the moves are sent, and the most that one may cost."""


async def run(options: Namespace) -> bool:
    with (
        site_for(options) as site,
        Yardstick(site.folder) as yardstick,
    ):
        async with signed_in(site, RACERS) as players:
            await yardstick_ms(yardstick, per_s=100, seconds=1)
            print_head(
                *("Move", "From command", "Web ms", "PostgreSQL ms", "Redis ms", "Yardstick ms"),
                *("Ratio", "Errors"),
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
    return all(met)


async def _skip_to(command: int, crowd: Crowd) -> None:
    for room in crowd.rooms:
        for racer in room:
            racer.make_moves(max(0, command - len(racer.made_at)))
        if await races.stragglers(room, after_s=60):
            raise RuntimeError(f"A room did not reach command {command:,}: {crowd.tally.errors}")


async def _measure(
    labels: tuple[str, str], crowd: Crowd, site: Site, yardstick: Yardstick, options: Namespace
) -> float:
    """The yardstick runs meanwhile, so that a change in the machine weighs on both."""
    cpu, unit = await asyncio.gather(
        cpu_ms_during(site, crowd.play(options.seconds)),
        yardstick_ms(yardstick, per_s=RACERS / MOVE_EVERY_S, seconds=options.seconds),
    )
    tally = crowd.tally
    web, postgres, redis = (cpu[part] / tally.acknowledged for part in ("web", "postgres", "redis"))
    figures = (f"{value:.2f}" for value in (web, postgres, redis, unit, web / unit))
    print_row(*labels, *figures, listed(tally.errors.items()))
    return math.inf if tally.errors else web / unit
