"""The solver in a real server: what it costs a move, and how long a hint takes.

    python -m benchmarks.analysis [--rounds N] [--seconds S] [--hints N]

It starts its own server on loopback. Times are wall-clock, so it needs a quiet machine. The exit
status is 1 if a move's p99 is over twice the normal one, or a hint's is over 250 ms.
"""

import argparse
import itertools
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import httpx

from benchmarks.solver import mid_game

ASKERS = 16
"""More than one address may have waiting, so that some are always being turned away."""
BACK_OFF_S = (1, 1.5)
"""As the site's own pages wait after a 429."""
MOVE_GAP_S = 0.01
MOST_SLOWDOWN = 2
SLOWEST_HINT_MS = 250


@contextmanager
def server() -> Iterator[str]:
    """A new site whose solver has never been compiled."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            **os.environ,
            "FREECELL_DATA_DIR": folder,
            "FREECELL_RATE_LIMITS": "off",
            "NUMBA_CACHE_DIR": f"{folder}/numba",
        }
        command = [sys.executable, "manage.py", "serve", "--port", "0"]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as serving:
            try:
                yield re.search(r"http://\S+", serving.stdout.readline())[0] + "api/v1/"
            finally:
                serving.terminate()


@contextmanager
def visitor(url: str) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        client.get("me/")
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        yield client


def time_post(client: httpx.Client, path: str, **body: object) -> float:
    began = time.perf_counter()
    client.post(path, json=body).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def time_first_picks(url: str) -> None:
    """Each needs a deal that is proved winnable, and the solver is still compiling."""
    with visitor(url) as host, visitor(url) as guest:
        race = f"races/{host.post('races/', json={}).json()['code']}"
        for action in ("join", "ready"):
            guest.post(f"{race}/{action}/").raise_for_status()
        race_ms, daily_ms = time_post(host, f"{race}/start/"), time_post(host, "daily/")
    print(f"While compiling, a race started in {race_ms:.0f} ms, the daily in {daily_ms:.0f} ms.")


def time_hints(url: str, count: int) -> list[float]:
    times = []
    with visitor(url) as client:
        for number in range(1, count + 1):
            game = f"games/{client.post('games/', json={'deal': number}).json()['id']}"
            moves = [str(move) for move in mid_game(number).line()]
            client.post(f"{game}/moves/", json={"version": 0, "moves": moves}).raise_for_status()
            times.append(time_post(client, f"{game}/hint/"))
    return times


def time_hints_beside_reviews(url: str) -> list[float]:
    """Ten, while one visitor sends ten of the longest reviews."""
    body = {"deal": 1, "solution": "1a " + "ab ba " * 499}
    with visitor(url) as greedy, ThreadPoolExecutor(10) as threads:
        for _ in range(10):
            threads.submit(greedy.post, "analysis/review/", json=body)
        return time_hints(url, 10)


def time_moves(client: httpx.Client, until: Callable[[], bool]) -> list[float]:
    """Milliseconds for each move of a new game, one at a time."""
    game = client.post("games/", json={"deal": 1}).raise_for_status().json()
    times = []
    for version, move in enumerate(itertools.cycle(["1a", "undo"])):
        times.append(time_post(client, f"games/{game['id']}/moves/", version=version, moves=[move]))
        if until():
            break
        time.sleep(MOVE_GAP_S)
    return times


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def keep_asking(client: httpx.Client, deals: Iterator[int], stop: Event) -> Counter[int]:
    statuses: Counter[int] = Counter()
    while not stop.is_set():
        status = client.post("analysis/", json={"deal": next(deals)}).status_code
        statuses[status] += 1
        if status != 200:
            stop.wait(random.uniform(*BACK_OFF_S))
    return statuses


def measure(url: str, rounds: int, seconds: float) -> dict[str, list[float]]:
    """Quiet and saturated spells take turns, so that the machine's other work falls on both."""
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(ASKERS))
        mover = stack.enter_context(visitor(url))
        began = time.monotonic()
        time_first_picks(url)
        first = threads.submit(
            stack.enter_context(visitor(url)).post, "analysis/", json={"deal": 1}
        )
        times = {"normal": [], "compiling": time_moves(mover, first.done), "saturated": []}
        first.result().raise_for_status()
        print(f"The first answer came {time.monotonic() - began:.1f} s after start-up.")

        askers = [stack.enter_context(visitor(url)) for _ in range(ASKERS)]
        deals, statuses = itertools.count(2), Counter()
        for _ in range(rounds):
            times["normal"] += time_moves(mover, after(seconds))
            stop = Event()
            asking = [threads.submit(keep_asking, asker, deals, stop) for asker in askers]
            try:
                times["saturated"] += time_moves(mover, after(seconds))
            finally:
                stop.set()
            statuses = sum((each.result() for each in asking), statuses)
    print(f"Answers to the askers, by status: {dict(statuses)}")
    if set(statuses) != {200, 429}:
        sys.exit("A saturated pool answers 200 and 429, and nothing else.")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=10, help="of each spell")
    parser.add_argument("--hints", type=int, default=1000)
    options = parser.parse_args()
    with server() as url:
        times = measure(url, options.rounds, options.seconds)
        hints = time_hints(url, options.hints)
        crowded = time_hints_beside_reviews(url)
    slowdowns = {name: p99(ms) / p99(times["normal"]) for name, ms in times.items()}
    print(f"{'Solver':<10} {'moves':>6} {'median ms':>10} {'p99 ms':>8} {'p99 / normal':>13}")
    for name, ms in times.items():
        median = statistics.median(ms)
        print(f"{name:<10} {len(ms):>6} {median:>10.1f} {p99(ms):>8.1f} {slowdowns[name]:>13.2f}")
    print(f"{len(hints)} hints: median {statistics.median(hints):.0f} ms, p99 {p99(hints):.0f} ms")
    print(f"{len(crowded)} hints beside ten long reviews: slowest {max(crowded):.0f} ms")
    return int(max(slowdowns.values()) > MOST_SLOWDOWN or p99(hints) > SLOWEST_HINT_MS)


if __name__ == "__main__":
    sys.exit(main())
