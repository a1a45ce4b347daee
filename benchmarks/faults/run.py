"""One run: start all races, go through the faults in turn, and check what is left."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice

from benchmarks.faults import checks
from benchmarks.faults.clients import SocketRacer, UnreliableRacer, is_hung_up_on
from benchmarks.faults.page import PageRacer
from benchmarks.faults.scenes import FAULTS, RECOVERY_S, Scene, expect
from benchmarks.rig import races
from benchmarks.rig.players import Player, signed_in
from benchmarks.rig.racers import Racer, RestRacer, Tally
from benchmarks.rig.site import Site

KINDS = (SocketRacer, RestRacer, SocketRacer, UnreliableRacer)
EXPECTED_ERRORS = {"no answer", "no connection", "503 unavailable"}
PAGE_ROOM_SIZE = 2
SHORT_RACE_S = 10


class Run:
    def __init__(self, site: Site, players: Iterator[Player]) -> None:
        self.site, self.tally = site, Tally()
        self.racers: list[Racer] = []
        self._players = players

    async def go_through(self, faults: Sequence[str], rooms: int) -> None:
        (page, rival), *groups = await asyncio.gather(
            self._start(PAGE_ROOM_SIZE, kinds=(PageRacer, SocketRacer)),
            *(self._start_many(rooms) for _ in faults),
        )
        async with page.at_the_table(self.site.webs[0]), asyncio.TaskGroup() as tasks:
            # On the process that is never killed, so that only the server's choice can end it.
            deaf = is_hung_up_on(rival, self.site.webs[1], within_s=10 * RECOVERY_S)
            hung_up = tasks.create_task(deaf)
            for name, racers in zip(faults, groups, strict=True):
                short_race = await self._run_down_a_clock() if name == "restart-postgres" else []
                began = time.monotonic()
                page_moves = (len(page.script) - 1) // len(faults)
                await Scene(self.site, racers, page, page_moves).play(FAULTS[name])
                await expect(races.until_finished(short_race), "a race that ran out is settled")
                print(f"{name}: all races over after {time.monotonic() - began:.0f} s", flush=True)
            await expect(hung_up, "the client that never reads is dropped")
            await expect(self._all_hear_chat(), "chat reaches every racer again")
            for racer in (page, rival):
                racer.make_moves(racer.moves_left)
            await expect(races.until_finished([page, rival]), "the page's race ends")
            await expect(page.shows_results(), "the page shows the results")
            await races.stragglers(self.racers, after_s=RECOVERY_S)

    def problems(self) -> list[str]:
        strange = self.tally.errors.keys() - EXPECTED_ERRORS
        return [
            *checks.problems(self.racers, self.site.ask("benchmarks.faults.records")),
            *(f"clients met {self.tally.errors[error]} × {error}" for error in strange),
            *(f"a web process logged:\n{text}" for text in self.site.tracebacks()),
        ]

    async def _start(
        self, size: int = races.ROOM_SIZE, kinds: Sequence[type[Racer]] = KINDS, **terms: int
    ) -> list[Racer]:
        """On a deal that the site picks, so that the race is rated."""
        players = list(islice(self._players, size))
        room = await races.start_race(players, self.tally, cycle(kinds), **terms)
        self.racers += room
        await expect(races.take_up_cards(room), "the race starts")
        return room

    async def _start_many(self, rooms: int) -> list[Racer]:
        started = await asyncio.gather(*(self._start() for _ in range(rooms)))
        return [racer for room in started for racer in room]

    async def _run_down_a_clock(self) -> list[Racer]:
        """A race that nobody finishes, and whose time runs out while the database is down."""
        room = await self._start(kinds=[SocketRacer], time_limit_s=SHORT_RACE_S)
        began = time.monotonic()
        for racer in room:
            racer.make_moves(random.randrange(len(racer.script)))
        await races.stragglers(room, after_s=SHORT_RACE_S)
        await room[0].player.post(f"races/{room[0].code}/forfeit/")
        await asyncio.sleep(began + SHORT_RACE_S - 4 - time.monotonic())
        return room

    async def _all_hear_chat(self) -> None:
        """Chat is the one thing that no audit makes up for."""
        for racer in self.racers:
            racer.chat.clear()
        while deaf := {racer.code: racer for racer in self.racers if not racer.chat}:
            for racer in deaf.values():
                await racer.player.post(f"races/{racer.code}/chat/", text="Good game")
            await asyncio.sleep(1)


async def run(site: Site, faults: Sequence[str], rooms: int) -> list[str]:
    """Whatever is wrong afterwards. A check that fails along the way raises instead."""
    players = PAGE_ROOM_SIZE + races.ROOM_SIZE * (rooms + 1) * len(faults)
    async with signed_in(site, players) as everyone:
        this = Run(site, iter(everyone))
        try:
            await this.go_through(faults, rooms)
        except Exception:
            with suppress(Exception):  # The page's racer has lost its browser, which is no news.
                await races.leave(this.racers)
            raise
        finally:
            print("Clients met:", dict(this.tally.errors))
        await races.leave(this.racers)
    print("The unreliable network caused:", dict(UnreliableRacer.mishaps))
    codes = {racer.code for racer in this.racers}
    print(f"Checked {len(codes)} races, {len(this.racers)} games, {this.tally.acknowledged} moves")
    return this.problems()
