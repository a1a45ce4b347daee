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


def site_for(options: Namespace) -> AbstractContextManager[Site]:
    guards = options.guards
    return running_site(processes=options.processes, rate_limits=guards, fair_play=guards)


async def cpu_ms_during(site: Site, work: Awaitable[object]) -> Counter[str]:
    before = _cpu_ms(site)
    await work
    return _cpu_ms(site) - before


def _cpu_ms(site: Site) -> Counter[str]:
    return Counter(
        web=1000 * sum(web.cpu_s() for web in site.webs),
        postgres=1000 * site.postgres.cpu_s(),
        redis=1000 * site.redis.cpu_s(),
        generator=1000 * time.process_time(),
    )


async def yardstick_ms(yardstick: Yardstick, *, per_s: float, seconds: float) -> float:
    """Requests come at random at the rate of the moves, since an idle process runs slower."""

    async def visit(after_s: float) -> None:
        await asyncio.sleep(after_s)
        async with one_at_a_time, http.get(yardstick.url, raise_for_status=True):
            pass

    requests, one_at_a_time = round(per_s * seconds), asyncio.Lock()
    async with http_client() as http:
        before = yardstick.cpu_s()
        await asyncio.gather(*(visit(random.uniform(0, seconds)) for _ in range(requests)))
        return 1000 * (yardstick.cpu_s() - before) / requests


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def print_head(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def listed(errors: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{count:,} × {name}" for name, count in errors) or "none"
