"""Start a site of its own on loopback, break it while races run, and check that nothing is lost.

The exit status is 1 if anything is.
"""

import argparse
import asyncio
import random
import sys
from contextlib import ExitStack

from benchmarks.faults.machine import can_mount, tables_on_a_small_disk
from benchmarks.faults.run import run
from benchmarks.faults.scenes import FAULTS
from benchmarks.rig.site import running_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", nargs="+", choices=FAULTS, default=list(FAULTS))
    parser.add_argument("--rooms", type=int, default=4, help="of eight racers, for each fault")
    parser.add_argument("--repeat", type=int, choices=range(1, 7), default=1, help="each fault")
    parser.add_argument("--seed", type=int, default=1, help="for paces, moments and mishaps")
    options = parser.parse_args()
    if "fill-disk" in options.faults and not can_mount():
        parser.error("fill-disk mounts a small tmpfs. Run as root, or leave it out of --faults.")
    random.seed(options.seed)
    # Fair play would hold every scripted win off the boards.
    with running_site(fair_play=False) as site, ExitStack() as disks:
        if "fill-disk" in options.faults:
            disks.enter_context(tables_on_a_small_disk(site))
        try:
            problems = asyncio.run(run(site, options.faults * options.repeat, options.rooms))
        except Exception:
            print(*site.tracebacks(), sep="\n")
            raise
    print(*problems or ["Nothing was lost."], sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
