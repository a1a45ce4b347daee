"""Start a site of its own on loopback, and measure it with scripted racers.

The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import os
import random
import resource
import sys

from benchmarks.load import cost, memory, periodic, race, sign_in, timeout, tournament
from benchmarks.rig.site import DATABASES


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    measures = parser.add_subparsers(required=True)

    def measure(name: str, run: object, about: str, **defaults: object) -> argparse.ArgumentParser:
        options = measures.add_parser(name, help=about, description=about)
        options.set_defaults(run=run, **{"database": "postgresql", "processes": 1, **defaults})
        options.add_argument(
            "--no-guards", dest="guards", action="store_false", help="no rate limits or fair play"
        )
        return options

    options = measure("cost", cost.run, "a move's CPU, and its time to the opponents")
    options.add_argument("--processes", type=int, default=1, help="web processes")
    options.add_argument("--by", nargs="+", choices=cost.CASES, default=list(cost.CASES))
    options.add_argument("--commands", nargs="+", type=int, default=[5, 5000], help="game lengths")
    options.add_argument("--seconds", type=float, default=20, help="for each row")

    options = measure("race", race.run, "CPU for a rated race of eight, against the yardstick")
    options.add_argument("--database", choices=DATABASES, default="sqlite")
    options.add_argument("--rooms", type=int, choices=range(1, 11), metavar="1-10", default=10)
    options.add_argument("--races", type=int, default=2, help="in each room, after one to warm up")

    options = measure("tournament", tournament.run, "wins, moves and standings among 1,000")
    options.add_argument("--database", choices=DATABASES, default="postgresql")
    options.add_argument("--only", nargs="+", choices=tournament.PARTS, default=tournament.PARTS)

    options = measure("timeout", timeout.run, "a race that runs out of time, by length of game")
    options.add_argument("--database", choices=DATABASES, default="sqlite")
    options.add_argument("--time-limit", type=int, default=20, help="seconds, for the long games")

    options = measure("sign-in", sign_in.run, "a guest's sign-in, by number of games")
    options.add_argument("--database", choices=DATABASES, default="sqlite")

    options = measure("periodic", periodic.run, "an idle site's CPU, by races and processes")
    options.add_argument("--seconds", type=float, default=20, help="for each number of processes")

    options = measure("idle", memory.idle, "memory for an idle socket")
    options.add_argument("--processes", type=int, default=1, help="web processes")
    options.add_argument("--sockets", type=int, default=5000)
    options.add_argument("--seconds", type=float, default=25, help="to sit idle")

    options = measure("soak", memory.soak, "memory over a long run")
    options.add_argument("--processes", type=int, default=2, help="web processes")
    options.add_argument("--racers", type=int, default=80)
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
