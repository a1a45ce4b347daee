"""How long a move takes while the solver compiles, and while its pool is saturated.

    python -m benchmarks.analysis [--rounds N] [--seconds S]

It starts its own server on loopback. The exit status is 1 if a p99 is over twice the normal one.
"""

import argparse
import itertools
import os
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

ASKERS = 16
"""More than the pool and its queue hold, so that some are always being turned away."""
BACK_OFF_S = 1
MOVE_GAP_S = 0.01
MOST_SLOWDOWN = 2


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


def time_moves(client: httpx.Client, until: Callable[[], bool]) -> list[float]:
    """Milliseconds for each move of a new game, one at a time."""
    game = client.post("games/", json={"deal": 1}).raise_for_status().json()
    times = []
    for version, move in enumerate(itertools.cycle(["1a", "undo"])):
        began = time.perf_counter()
        batch = {"version": version, "moves": [move]}
        client.post(f"games/{game['id']}/moves/", json=batch).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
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
            stop.wait(BACK_OFF_S)
    return statuses


def measure(url: str, rounds: int, seconds: float) -> dict[str, list[float]]:
    """Quiet and saturated spells take turns, so that the machine's other work falls on both."""
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(ASKERS))
        mover = stack.enter_context(visitor(url))
        began = time.monotonic()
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
    options = parser.parse_args()
    with server() as url:
        times = measure(url, options.rounds, options.seconds)
    p99 = {
        name: statistics.quantiles(ms, n=100, method="inclusive")[98] for name, ms in times.items()
    }
    print(f"{'Solver':<10} {'moves':>6} {'median ms':>10} {'p99 ms':>8} {'p99 / normal':>13}")
    for name, ms in times.items():
        ratio, median = p99[name] / p99["normal"], statistics.median(ms)
        print(f"{name:<10} {len(ms):>6} {median:>10.1f} {p99[name]:>8.1f} {ratio:>13.2f}")
    return int(max(p99.values()) > MOST_SLOWDOWN * p99["normal"])


if __name__ == "__main__":
    sys.exit(main())
