"""What the measures share."""

import asyncio
import math
import random
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import AbstractContextManager

from benchmarks.rig.players import http_client
from benchmarks.rig.programs import Yardstick
from benchmarks.rig.site import Site, running_site

YARDSTICK_PER_S = 40
"""One rate for every measure, because a process that is asked less often runs slower."""


def site_for(options: Namespace) -> AbstractContextManager[Site]:
    guards = options.guards
    return running_site(
        database=options.database,
        processes=options.processes,
        rate_limits=guards,
        fair_play=guards,
    )


async def cpu_ms_during(site: Site, work: Awaitable[object]) -> Counter[str]:
    before = _cpu_ms(site)
    await work
    return _cpu_ms(site) - before


def _cpu_ms(site: Site) -> Counter[str]:
    return Counter(
        web=1000 * sum(web.cpu_s() for web in site.webs),
        postgres=1000 * site.postgres.cpu_s() if site.postgres else 0,
        redis=1000 * site.redis.cpu_s() if site.redis else 0,
        generator=1000 * time.process_time(),
    )


async def cpu_ms_beside(
    yardstick: Yardstick, site: Site, work: Awaitable[object]
) -> tuple[Counter[str], float]:
    """And that of one empty view meanwhile, so that a change in the machine weighs on both."""
    measuring = asyncio.create_task(cpu_ms_during(site, work))
    requests, due = 0, time.monotonic()
    async with http_client() as http:
        before = yardstick.cpu_s()
        while not measuring.done():
            async with http.get(yardstick.url, raise_for_status=True):
                requests += 1
            due += random.expovariate(YARDSTICK_PER_S)
            await asyncio.sleep(due - time.monotonic())
        return measuring.result(), 1000 * (yardstick.cpu_s() - before) / requests


def verdict(site: Site, problems: Iterable[str]) -> bool:
    """Print what went wrong, in the run or in the site's logs. True if nothing did."""
    found = [*problems, *site.tracebacks()]
    for problem in found:
        print(f"FAILED: {problem}")
    return not found


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def print_head(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def listed(errors: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count:,} × {name}" for name, count in errors) or "none"
