"""Start a site of its own on loopback, and measure it with scripted racers.

The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import os
import random
import resource
import sys

from benchmarks.load import cost, curve, memory


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    measures = parser.add_subparsers(required=True)

    def measure(name: str, run: object, about: str, *, processes: int) -> argparse.ArgumentParser:
        options = measures.add_parser(name, help=about, description=about)
        options.set_defaults(run=run)
        options.add_argument("--processes", type=int, default=processes, help="web processes")
        options.add_argument(
            "--no-guards", dest="guards", action="store_false", help="no rate limits or fair play"
        )
        return options

    options = measure("cost", cost.run, "CPU for a move, against the yardstick", processes=1)
    options.add_argument("--by", nargs="+", choices=cost.CASES, default=list(cost.CASES))
    options.add_argument("--commands", nargs="+", type=int, default=[5, 5000], help="game lengths")
    options.add_argument("--seconds", type=float, default=20, help="for each row")

    options = measure("curve", curve.run, "move-to-opponent time by crowd size", processes=2)
    options.add_argument("--racers", nargs="+", type=int, default=[400, 1200, 1600, 2000, 2400])
    options.add_argument("--seconds", type=float, default=30, help="at each size")
    options.add_argument("--rematches", action="store_true", help="win races and start new ones")

    options = measure("idle", memory.idle, "memory for an idle socket", processes=1)
    options.add_argument("--sockets", type=int, default=5000)
    options.add_argument("--seconds", type=float, default=25, help="to sit idle")

    options = measure("soak", memory.soak, "memory over a long run", processes=2)
    options.add_argument("--racers", type=int, default=200)
    options.add_argument("--minutes", type=int, choices=range(2, 601), metavar="2-600", default=10)
    return parser.parse_args()


def main() -> None:
    options = parse()
    random.seed(1)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores before the run\n")
    sys.exit(0 if asyncio.run(options.run(options)) else 1)


if __name__ == "__main__":
    main()
