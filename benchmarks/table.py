"""The table in Chromium, with the CPU slowed four times and 200 ms added to every request.

    python -m benchmarks.table [--rounds N] [--screen desktop|phone]

docs/table.md says what each figure means. The exit status is 1 if input takes over 1.5 times as
long to paint as on the floor at p95, 1% of frames are dropped, or a first visit is over 130 KB or
asks another host.
"""

import argparse
import math
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Cookie, Page, sync_playwright

from benchmarks.rig.programs import CHROMIUM_FLAGS, CHROMIUM_NAMES
from benchmarks.table_traces import Action, cpu_ms, frames
from games.engine import Move, Play, deal
from games.engine.transfers import cards_in
from tests.support.lines import WINNING_LINES

DEAL = 617
LINE = WINNING_LINES[DEAL]
CPU_SLOWDOWN = 4
LATENCY_MS = 200
MOST_TIMES_FLOOR = 1.5
PACE_MS = 130
"""Between moves: less than a card's flight, so input always finds cards in the air."""

SCREENS = {
    "desktop": {"viewport": {"width": 1440, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2},
}
FLOOR = "keys, floor (one box)"
PROBE = Path(__file__).with_name("table_probe.js")
ONE_BOX = """<div style="width: 120px; height: 168px; background: red; will-change: transform">
</div><script>
const box = document.querySelector("div");
const slide = ["translateX(0)", "translateX(200px)"];
document.onkeydown = () => box.animate({ transform: slide }, 190);
document.onpointermove = ({ x, y }) => { box.style.transform = `translate(${x}px, ${y}px)`; };
</script>"""
"""The least that a page can do with the same input: the floor that this machine sets."""


@dataclass
class Bench:
    browser: Browser
    url: str
    screen: str

    @contextmanager
    def page(
        self, *, latency_ms: int = LATENCY_MS, slowdown: int = CPU_SLOWDOWN, floor: bool = False
    ) -> Iterator[Page]:
        """A new visitor at the table, once the deal has landed and the service worker is in."""
        with self.browser.new_context(**SCREENS[self.screen]) as context:
            page = context.new_page()
            page.add_init_script(path=PROBE)
            if floor:
                page.goto(f"data:text/html,{ONE_BOX}")
            else:
                page.goto(f"{self.url}/play/{DEAL}/")
                page.wait_for_selector("[data-game]")
                # Or the server would be sending it the whole site, on the same cores.
                page.wait_for_function("() => navigator.serviceWorker.controller")
            settle(page)
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
            devtools.send("Network.emulateNetworkConditions", {**network, "latency": latency_ms})
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            yield page

    def inputs(self, play: Action, **options: int) -> list[dict]:
        with self.page(**options) as page:
            play(page)
            return page.evaluate("window.inputs")

    def cpu_ms(self, play: Action, rounds: int, **options: int) -> list[float]:
        """Taken at full speed, as throttling burns the thread's own time, and then multiplied."""
        samples = []
        for _ in range(rounds):
            with self.page(slowdown=1, **options) as page:
                samples += [CPU_SLOWDOWN * ms for ms in cpu_ms(page, play)]
        return samples

    def member(self) -> list[Cookie]:
        """The cookies of a new account, whose pages also listen for invitations."""
        with self.browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{self.url}/accounts/signup/")
            page.fill("[name=username]", "benchmark")
            for field in ("password1", "password2"):
                page.fill(f"[name={field}]", "four cells and eight columns")
            page.keyboard.press("Enter")
            page.wait_for_selector("body[data-player]")
            return context.cookies()

    def first_visit(self, cookies: list[Cookie]) -> tuple[int, set[str]]:
        """Bytes on the wire, headers included, and every host that was asked."""
        with self.browser.new_context(**SCREENS[self.screen]) as context:
            context.add_cookies(cookies)
            page = context.new_page()
            page.goto(f"{self.url}/play/{DEAL}/")
            page.wait_for_selector("[data-game]")
            page.wait_for_load_state("networkidle")
            requests = page.requests()
            sizes = [request.sizes() for request in requests]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            return total, {urlsplit(request.url).netloc for request in requests}


def settle(page: Page) -> None:
    page.wait_for_function("() => document.getAnimations().every((a) => a.playState != 'running')")


def type_line(page: Page) -> None:
    for move in LINE:
        page.keyboard.type(move, delay=PACE_MS / 4)
        page.wait_for_timeout(PACE_MS / 2)


def drag_line(page: Page) -> None:
    play = Play.begin(deal(DEAL))
    for move in map(Move.parse, LINE):
        after = play.apply(move)
        transfer = after.done.pop()[1][0]
        card = cards_in(play.position, move.source)[-transfer.cards]
        page.mouse.move(*point(page, f"[data-card='{card}']"))
        page.mouse.down()
        page.mouse.move(*point(page, f"[data-pile='{transfer.destination}']"), steps=3)
        page.mouse.up()
        page.wait_for_timeout(PACE_MS / 2)
        play = after
    assert page.locator(".is-home").count() == 52, "the drags did not win the game"


def point(page: Page, selector: str) -> list[float]:
    script = "(s) => { const r = document.querySelector(s).getBoundingClientRect();"
    return page.evaluate(script + "return [r.x + r.width / 2, r.y + 8]; }", selector)


def circle(page: Page) -> None:
    """Carry what is held round the table, over every pile, with a move in every frame."""
    size = page.viewport_size
    for frame in range(300):
        angle = frame / 20
        x, y = 0.5 + 0.38 * math.cos(angle), 0.35 + 0.2 * math.sin(angle)
        page.mouse.move(x * size["width"], y * size["height"])


def drag_frames(bench: Bench, *, floor: bool = False) -> tuple[int, int]:
    with bench.page(floor=floor) as page:
        if not floor:
            page.mouse.move(*point(page, f"[data-card='{deal(DEAL).columns[7][-1]}']"))
        page.mouse.down()
        counts = frames(page, circle)
        assert floor or page.locator(".is-dragged").count() == 1, "no card was dragged"
        return counts


def win_frames(bench: Bench) -> tuple[int, int]:
    def win(page: Page) -> None:
        page.keyboard.type(LINE[-1])
        page.wait_for_timeout(4500)

    with bench.page() as page:
        page.keyboard.type("".join(LINE[:-1]))
        settle(page)
        counts = frames(page, win)
        assert page.locator(".is-celebrating").count() == 1, "the game was not won"
        return counts


def report(bench: Bench, rounds: int) -> bool:
    met = []
    cases = {
        "keys": partial(bench.inputs, type_line),
        "drops": partial(bench.inputs, drag_line),
        "keys, no added latency": partial(bench.inputs, type_line, latency_ms=0),
        FLOOR: partial(bench.inputs, type_line, floor=True),
    }
    inputs: dict[str, list[dict]] = {name: [] for name in cases}
    # In turns, so that a busy spell falls on the table and the floor alike.
    for _ in range(rounds):
        for name, measure_inputs in cases.items():
            inputs[name] += measure_inputs()
    floor_ms = p95([sample["total"] for sample in inputs[FLOOR]])
    heads = f"{'inputs':>7}{'median':>8}{'p95':>7}{'work p95':>10}{'p95 / floor':>13}"
    print(f"{'Input to paint, ms':34}{heads}")
    for name, samples in inputs.items():
        total, work = ([sample[key] for sample in samples] for key in ("total", "work"))
        ratio = p95(total) / floor_ms
        figures = f"{statistics.median(total):8.1f}{p95(total):7.1f}{p95(work):10.1f}{ratio:13.2f}"
        print(f"  {name:32}{len(samples):7}{figures}")
        met.append(name not in ("keys", "drops") or ratio <= MOST_TIMES_FLOOR)

    print(f"The same in CPU time, times {CPU_SLOWDOWN}")
    for name, play, floor in [
        ("keys", type_line, False),
        ("drops", drag_line, False),
        (FLOOR, type_line, True),
    ]:
        costs = bench.cpu_ms(play, rounds, floor=floor)
        print(f"  {name:32}{len(costs):7}{statistics.median(costs):8.1f}{p95(costs):7.1f}")

    print("Dropped frames")
    for name, measure, judged in [
        ("drag", lambda: drag_frames(bench), True),
        ("win animation", lambda: win_frames(bench), True),
        ("drag, floor (one box)", lambda: drag_frames(bench, floor=True), False),
    ]:
        dropped, due = map(sum, zip(*(measure() for _ in range(rounds)), strict=True))
        print(f"  {name:32}{dropped:7} of {due}, {dropped / due:.1%}")
        met.append(not judged or dropped / due < 0.01)

    print("First visit")
    for name, cookies in [("a visitor", []), ("a member", bench.member())]:
        size, hosts = bench.first_visit(cookies)
        others = hosts - {urlsplit(bench.url).netloc, ""}
        print(f"  {name:32}{size / 1000:7.1f} KB; other hosts: {', '.join(others) or 'none'}")
        met.append(size <= 130_000 and not others)
    return all(met)


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


@contextmanager
def serve() -> Iterator[str]:
    """The site as it is deployed, on loopback and a database of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"FREECELL_DATA_DIR": folder, "FREECELL_RATE_LIMITS": "off"}
        inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        command = [sys.executable, "-u", "manage.py", "serve", "--port", str(port)]
        root = Path(__file__).parents[1]
        with subprocess.Popen(
            command, cwd=root, env=inherited | settings, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                url = f"http://127.0.0.1:{port}"
                assert any(url in line for line in server.stdout), "the server did not start"
                yield url
            finally:
                server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="games for each figure")
    parser.add_argument("--screen", choices=SCREENS, default="desktop")
    options = parser.parse_args()
    with serve() as url, sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        print(f"Chromium {browser.version}, {options.screen}, load {os.getloadavg()[0]:.1f}")
        sys.exit(0 if report(Bench(browser, url, options.screen), options.rounds) else 1)


if __name__ == "__main__":
    main()
