"""What a tournament of 1,000 costs beside a small one, a race and a deal's board."""

import asyncio
from argparse import Namespace
from collections import Counter
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmarks.load.crowd import Crowd, endless
from benchmarks.load.meter import cpu_ms_beside, listed, print_head, print_row, site_for, verdict
from benchmarks.rig import races
from benchmarks.rig.players import Json, Player, different_solutions_of, signed_in, solution_of
from benchmarks.rig.programs import Yardstick
from benchmarks.rig.racers import Racer, Tally
from benchmarks.rig.site import Site
from games import engine

PARTS = ("rounds", "wins", "moves", "pages")
ENTRANTS, FEW = 1000, 10
MOVERS = 64
WINS_APART_S = 0.3
"""As when 1,000 players each win a deal every five minutes."""
STANDINGS_S = 2.2
"""For the standings to reach every socket after the last win."""
TURNS, MOVING_S, REQUESTS = 2, 10, 30
PATIENCE_S = 30


class Entrant(Racer):
    """One player on a tournament's socket."""

    kind = "tournaments"

    def __init__(self, player: Player, code: str, script: list[str], tally: Tally) -> None:
        super().__init__(player, code, {}, tally)
        self.script = script
        self.entry: Json = {}

    async def transmit(self, version: int, moves: list[str]) -> None:
        await self.wait_until(lambda entrant: entrant.socket)
        batch = {"type": "moves", "game": self.game["id"], "version": version, "moves": moves}
        await self.socket.send_json(batch)

    def _hear(self, message: Json) -> None:
        if message["type"] == "game":
            self.game = message["record"]["game"]
        elif message["type"] == "tournament":
            self.entry = message["entry"]
        else:
            super()._hear(message)
        self._changed.set()


@dataclass
class Cost:
    cpu_ms: Counter[str] = field(default_factory=Counter)
    empty_views: float = 0
    """Of all the site's programs together."""
    count: int = 0

    @property
    def each(self) -> float:
        return self.empty_views / self.count


@dataclass
class Bench:
    site: Site
    yardstick: Yardstick
    costs: dict[str, Cost] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    async def seed(self, job: str, *arguments: Sequence[object]) -> list[Any]:
        words = (",".join(map(str, each)) for each in arguments)
        module = "benchmarks.load.tournament_data"
        return await asyncio.to_thread(self.site.ask, module, job, *words)

    async def measure(self, name: str, work: Awaitable[object], count: int = 0) -> Cost:
        cpu, unit = await cpu_ms_beside(self.yardstick, self.site, work)
        del cpu["generator"]
        cost = self.costs.setdefault(name, Cost())
        cost.cpu_ms += cpu
        cost.empty_views += cpu.total() / unit
        cost.count += count
        return cost

    def compare(self, base: str, *others: str, most: float) -> None:
        for name in (base, *others):
            cost = self.costs[name]
            ratio = cost.each / self.costs[base].each
            parts = (f"{cost.cpu_ms[p] / cost.count:.2f}" for p in ("web", "postgres", "redis"))
            judged = ("", "") if name == base else (f"{ratio:.2f}", most)
            print_row(name, cost.count, *parts, f"{cost.each:.2f}", *judged)
            if ratio > most:
                self.problems.append(f"{name} may cost {most} times as much as {base.lower()}.")


async def run(options: Namespace) -> bool:
    with site_for(options) as site, Yardstick(site.folder) as yardstick:
        bench = Bench(site, yardstick)
        if "rounds" in options.only:
            await _rounds(bench)
        async with signed_in(site, MOVERS) as players:
            names = [player.name for player in players]
            big, small = await bench.seed("open", (ENTRANTS, *names), (FEW, *names[:FEW]))
            print_head(
                *("Work", "Times", "Web ms", "PostgreSQL ms", "Redis ms"),
                *("All, in empty views", "Ratio", "At most"),
            )
            if "wins" in options.only:
                await _wins(bench, players[:FEW], big, small)
            if "moves" in options.only:
                await _moves(bench, players, big)
            if "pages" in options.only:
                await _pages(bench, players[0], big)
        print("", *bench.notes, sep="\n")
        return verdict(site, bench.problems)


async def _wins(bench: Bench, players: Sequence[Player], big: str, small: str) -> None:
    """The winning move, and all that follows until each winner's socket has the new standings."""
    cases = {f"A win among {FEW}": small, f"A win among {ENTRANTS:,}": big}
    names, tally = [player.name for player in players], Tally()

    async def win(entrants: list[Entrant]) -> None:
        before = [entrant.entry["won"] for entrant in entrants]
        for entrant in entrants:
            entrant.make_moves(1)
            await asyncio.sleep(WINS_APART_S)
        await asyncio.sleep(STANDINGS_S)
        for entrant, won in zip(entrants, before, strict=True):
            await entrant.wait_until(lambda entrant, won=won: entrant.entry["won"] == won + 1)

    for _ in range(TURNS):
        deals = await bench.seed("deal", *((code, *names) for code in cases.values()))
        for (name, code), deal in zip(cases.items(), deals, strict=True):
            lines = different_solutions_of(engine.deal(deal), len(players))
            entrants = await _seat(players, code, lines, tally)
            for entrant in entrants:
                entrant.make_moves(entrant.moves_left - 1)
            await races.stragglers(entrants, after_s=PATIENCE_S)
            await bench.measure(name, asyncio.wait_for(win(entrants), PATIENCE_S), len(entrants))
            await races.leave(entrants)
    _note_errors(bench, tally)
    bench.compare(*cases, most=1.5)


async def _moves(bench: Bench, players: Sequence[Player], big: str) -> None:
    """The same players at the same pace, with the standings or the opponents kept live."""
    in_races, in_tournament = Crowd(bench.site), Crowd(bench.site)
    cases = {"A move in a race of 8": in_races, f"A move among {ENTRANTS:,}": in_tournament}
    heard = []
    for name, crowd in cases.items():
        if crowd is in_races:
            await crowd.admit(players)
        else:
            (deal,) = await bench.seed("deal", (big, *(player.name for player in players)))
            scripts = [endless(solution_of(engine.deal(deal)), 100)] * len(players)
            crowd.rooms.append(await _seat(players, big, scripts, crowd.tally))
        await crowd.play(2)
        cost = await bench.measure(name, crowd.play(MOVING_S))
        cost.count = crowd.tally.acknowledged
        heard.append(crowd.tally.messages / cost.count)
        _note_errors(bench, crowd.tally)
        await crowd.leave()
    bench.compare(*cases, most=1)
    if heard[1] > heard[0]:
        bench.problems.append("A move may lead to no more messages than in a race.")
    bench.notes.append(f"Messages a move: {heard[0]:.1f} in a race, {heard[1]:.1f} in a tournament")


async def _pages(bench: Bench, viewer: Player, big: str) -> None:
    """After the end, since a deal has no board until then."""
    (deal,) = await bench.seed("finish", (big,))
    board, grid = f"leaderboards/deals/{deal}/", f"tournaments/{big}/?grid=true"
    pages = {
        "A deal's board": f"/leaderboards/?deal={deal}",
        "The standings page": f"/tournaments/{big}/",
        "The grid of 48 deals": f"/api/v1/{grid}",
    }
    rows = len((await viewer.get(board))["results"]), (await viewer.get(grid))["entrant_count"]
    if rows != (50, ENTRANTS):
        bench.problems.append(f"The board and the standings have {rows} rows.")

    async def read(path: str, times: int) -> None:
        for _ in range(times):
            await viewer.open(path)

    for path in pages.values():
        await read(path, 3)
    for _ in range(TURNS):
        for name, path in pages.items():
            await bench.measure(name, read(path, REQUESTS), REQUESTS)
    bench.compare(*pages, most=2)


async def _rounds(bench: Bench) -> None:
    _, few, many = await bench.seed("round", (8,), (8,), (256,))  # The first warms up.
    print_head("Starting a round of", "Queries", "Batches of rows", "CPU ms", "Start instants")
    for size, found in ((8, few), (256, many)):
        figures = (found["queries"], found["batches"], f"{found['cpu_ms']:.0f}", found["instants"])
        print_row(size, *figures)
        if (found["games"], found["instants"]) != (size, 1):
            bench.problems.append(f"A round of {size} must start {size} clocks at one instant.")
    if many["queries"] > few["queries"] or many["batches"] > 256 / 8:
        bench.problems.append("A round of 256 may have the queries of one of 8, but for batches.")
    print()


async def _seat(
    players: Sequence[Player], code: str, scripts: Sequence[list[str]], tally: Tally
) -> list[Entrant]:
    entrants = [Entrant(p, code, each, tally) for p, each in zip(players, scripts, strict=True)]
    async with asyncio.timeout(PATIENCE_S):
        for entrant in entrants:
            await entrant.wait_until(lambda entrant: entrant.game and entrant.entry)
    return entrants


def _note_errors(bench: Bench, tally: Tally) -> None:
    if tally.errors:
        bench.problems.append(f"Players met errors: {listed(tally.errors.items())}.")
