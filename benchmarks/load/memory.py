"""Resident memory of the web processes: for each idle socket, and over a long run."""

import asyncio
import time
from argparse import Namespace
from statistics import linear_regression

from benchmarks.load.crowd import Crowd, RematchingCrowd
from benchmarks.load.meter import cpu_ms_during, listed, percentile, print_head, print_row, site_for
from benchmarks.rig.players import signed_in
from benchmarks.rig.site import Site

SOCKET_LIMIT_KIB = 60
WARM_UP_SOCKETS = 80
GROWTH_LIMIT_MIB_A_MINUTE = 0.5


async def idle(options: Namespace) -> bool:
    """Racers who sit in a running race, so each socket bears its share of a room too."""
    with site_for(options) as site:
        async with signed_in(site, WARM_UP_SOCKETS + options.sockets) as players:
            crowd = Crowd(site)
            await crowd.admit(players[:WARM_UP_SOCKETS])
            before = _memory_kib(site)
            await crowd.admit(players[WARM_UP_SOCKETS:])
            cpu = await cpu_ms_during(site, asyncio.sleep(options.seconds))
            each = (_memory_kib(site) - before) / options.sockets
            errors = listed(crowd.tally.errors.items())
            await crowd.leave()
    print_head("Sockets", "MiB before", "KiB a socket", "Web CPU", "Errors")
    share = cpu["web"] / 1000 / options.seconds
    print_row(f"{options.sockets:,}", f"{before / 1024:.0f}", f"{each:.1f}", f"{share:.1%}", errors)
    return each <= SOCKET_LIMIT_KIB and errors == "none"


async def soak(options: Namespace) -> bool:
    """Races start and end all the time, so whatever a room or a socket leaves behind adds up."""
    minutes, memory_mib, errors = [], [], 0
    with site_for(options) as site:
        async with signed_in(site, options.racers) as players:
            crowd = RematchingCrowd(site)
            await crowd.admit(players)
            print_head("Minute", "MiB a process", "Moves", "p99 ms", "Errors")
            started = time.monotonic()
            for minute in range(1, options.minutes + 1):
                await crowd.play(60)
                tally = crowd.tally
                minutes.append((time.monotonic() - started) / 60)
                memory_mib.append(_memory_kib(site) / 1024 / len(site.webs))
                errors += tally.errors.total()
                print_row(
                    *(minute, f"{memory_mib[-1]:.1f}", f"{tally.acknowledged:,}"),
                    *(
                        f"{1000 * percentile(tally.delays_s, 0.99):.0f}",
                        listed(tally.errors.items()),
                    ),
                )
            await crowd.leave()
        print(*site.tracebacks(), sep="\n")
    half = (len(minutes) - 1) // 2
    growth = linear_regression(minutes[half:], memory_mib[half:]).slope
    print(f"Growth over the second half: {growth:.2f} MiB a minute")
    return growth <= GROWTH_LIMIT_MIB_A_MINUTE and not errors


def _memory_kib(site: Site) -> float:
    return sum(web.memory_kib() for web in site.webs)
