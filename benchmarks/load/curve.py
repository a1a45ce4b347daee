"""The time from a move to its opponents' screens, as the crowd grows."""

import gc
from argparse import Namespace

from benchmarks.load.crowd import Crowd, RematchingCrowd
from benchmarks.load.meter import cpu_ms_during, listed, percentile, print_head, print_row, site_for
from benchmarks.rig.players import signed_in

P99_LIMIT_MS = 150
MUST_CARRY = 400
HOPELESS_MS = 2000
PARTS = ("web", "postgres", "redis", "generator")


async def run(options: Namespace) -> bool:
    carried = 0
    gc.set_threshold(100_000)
    with site_for(options) as site:
        async with signed_in(site, max(options.racers)) as players:
            crowd = RematchingCrowd(site) if options.rematches else Crowd(site)
            print_head(
                *("Racers", "Moves/s", "Median ms", "p99 ms", "Worst ms"),
                *("Web", "PostgreSQL", "Redis", "Generator", "Errors"),
            )
            for count in sorted(options.racers):
                await crowd.admit(players[len(crowd.racers) : count])
                gc.freeze()  # Or collecting the generator's own racers would count as delay.
                cpu, tally = await cpu_ms_during(site, crowd.play(options.seconds)), crowd.tally
                p50, p99, worst = (1000 * percentile(tally.delays_s, p) for p in (0.5, 0.99, 1))
                print_row(
                    f"{count:,}",
                    *(f"{n:,.0f}" for n in (tally.acknowledged / options.seconds, p50, p99, worst)),
                    *(f"{cpu[part] / 1000 / options.seconds:.0%}" for part in PARTS),
                    listed(tally.errors.items()),
                )
                if p99 <= P99_LIMIT_MS and not tally.errors:
                    carried = count
                elif p99 > HOPELESS_MS:
                    break
            await crowd.leave()
        print(*site.tracebacks(), sep="\n")
    print(f"Most racers with p99 at most {P99_LIMIT_MS} ms and no error: {carried:,}")
    return carried >= MUST_CARRY
