"""Board and profile pages on PostgreSQL, with 100,000 players and with a tenth of that.

    scripts/with-services .venv/bin/python -m benchmarks.boards [--requests N] [--players N]

docs/leaderboards.md says what is measured. The exit status is 1 if a target is missed.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import psycopg

ROOT = Path(__file__).parents[1]
LIMIT_MS, LIMIT_RATIO = 50, 2
WARM_UP = 5


class Case(NamedTuple):
    name: str
    path: str
    """`{page}` is any page of the board, `{player}` any player and `{deal}` any classic deal."""
    board: str = ""
    """If given, every viewer has a result on that board, so their rank must be counted."""


CASES = [
    Case("Overview", "/leaderboards/"),
    Case("Any classic deal", "/leaderboards/?deal={deal}"),
    Case("Busiest deal, by time", "/leaderboards/?deal=1", "deal"),
    Case("Busiest deal, by moves, any page", "/leaderboards/?deal=1&by=moves&page={page}", "deal"),
    Case(
        "Busiest deal, filtered",
        "/leaderboards/?deal=1&period=week&first_attempt=1&no_undo=1",
        "deal",
    ),
    Case("Busiest deal, friends", "/leaderboards/?deal=1&scope=friends", "deal"),
    Case("Daily", "/daily/", "daily"),
    Case("Daily, any page", "/daily/?page={page}", "daily"),
    Case("Race rating", "/leaderboards/rating/", "rating"),
    Case("Current streak", "/leaderboards/streak/", "streak"),
    Case("Best streak", "/leaderboards/best-streak/", "best-streak"),
    Case("Classic deals", "/leaderboards/classic/", "classic"),
    Case("Most wins", "/leaderboards/wins/", "wins"),
    Case("Most wins, any page", "/leaderboards/wins/?page={page}", "wins"),
    Case("Most wins, this week", "/leaderboards/wins/?period=week", "week"),
    Case("Most wins, friends", "/leaderboards/wins/?scope=friends", "wins"),
    Case("Any profile", "/players/{player}/"),
    Case("Busiest profile", "/players/player1/"),
    Case("Busiest history", "/players/player1/games/"),
]


@dataclass
class Site:
    client: httpx.Client
    crowds: dict[str, dict]
    """For each board, from `boards_data`: its number of pages, and viewers with their sessions."""

    def time_ms(self, case: Case, chance: random.Random) -> float:
        crowd = self.crowds[case.board or "wins"]
        path = case.path.format(
            page=chance.randint(1, crowd["pages"]),
            player=chance.choice(crowd["viewers"])[0],
            deal=chance.randint(1, 32_000),
        )
        headers = {"Cookie": f"sessionid={chance.choice(crowd['viewers'])[1]}"}
        started = time.perf_counter()
        response = self.client.get(path, headers=headers)
        elapsed = time.perf_counter() - started
        response.raise_for_status()
        if case.board and "first_attempt" not in path:
            assert 'class="mine"' in response.text, f"{path} does not show the viewer's row"
        return 1000 * elapsed


@contextmanager
def site(players: int) -> Iterator[Site]:
    """`freecell serve` on loopback, on a database of that size. One from an earlier run is kept."""
    name = f"boards_{players}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as postgres:
        if not postgres.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            postgres.execute(f"CREATE DATABASE {name}")
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl(),
            "DJANGO_SETTINGS_MODULE": "freecell_site.settings",
            "FREECELL_DATA_DIR": folder,
            # Every made-up game has the same moves, and would be held as a copy.
            "FREECELL_FAIR_PLAY": "off",
        }
        options = {"cwd": ROOT, "env": environment, "text": True}
        prepare = [sys.executable, "-m", "benchmarks.boards_data", str(players)]
        crowds = json.loads(subprocess.check_output(prepare, **options))
        serve = [sys.executable, "-u", "manage.py", "serve", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, **options) as server:
            try:
                urls = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
                url = next(filter(None, urls))[0]
                with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                    yield Site(client, crowds)
            finally:
                server.terminate()


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def measure(case: Case, sites: list[Site], requests: int) -> bool:
    """The sites take turns, so that whatever else the machine is doing weighs on both."""
    chance = random.Random(case.name)
    turns = [[each.time_ms(case, chance) for each in sites] for _ in range(WARM_UP + requests)]
    small, large = map(list, zip(*turns[WARM_UP:], strict=True))
    p95 = percentile(large, 0.95)
    ratio = p95 / percentile(small, 0.95)
    met = p95 <= LIMIT_MS and ratio <= LIMIT_RATIO
    figures = (percentile(times, share) for times in (small, large) for share in (0.5, 0.95))
    cells = " | ".join(f"{figure:.0f}" for figure in figures)
    print(f"| {case.name} | {cells} | {ratio:.2f}{'' if met else ' MISSED'} |", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=100, help="for each page and size")
    parser.add_argument("--players", type=int, default=100_000, help="at the larger size")
    parser.add_argument("--only", default="", help="pages whose names hold this")
    options = parser.parse_args()
    if "DATABASE_URL" not in os.environ:
        parser.error("it needs PostgreSQL: run it through scripts/with-services")
    with ExitStack() as stack:
        sites = [stack.enter_context(site(n)) for n in (options.players // 10, options.players)]
        print(f"Milliseconds; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")
        print("| Page | Small, median | Small, p95 | Large, median | Large, p95 | Ratio of p95 |")
        print("| --- |" + " ---: |" * 5)
        cases = [case for case in CASES if options.only.lower() in case.name.lower()]
        met = [measure(case, sites, options.requests) for case in cases]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
