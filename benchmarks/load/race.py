"""Server CPU for all that surrounds the moves of one rated race of eight, in empty views."""

import asyncio
import random
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable, Sequence

from benchmarks.load.meter import cpu_ms_beside, listed, print_head, print_row, site_for, verdict
from benchmarks.rig import races
from benchmarks.rig.players import (
    FAIR_S_A_MOVE,
    Player,
    different_solutions_of,
    position_in,
    signed_in,
)
from benchmarks.rig.programs import Yardstick
from benchmarks.rig.racers import Racer, Tally

MOST_EMPTY_VIEWS = 130
"""On SQLite."""
SPREAD_S = 3
"""Within this, the eight each press a button or win."""
ROOMS_APART_S = 0.7
AFTERMATH_S = 1
"""For what the server does after its last answer."""
RACE_TIMEOUT_S = 120


class Room:
    """Eight players who go from rematch to rematch. Between races they sit in the next lobby."""

    def __init__(self, players: Sequence[Player], tally: Tally) -> None:
        self.players, self.tally = players, tally
        self.racers: dict[str, Racer] = {}
        self.finished: list[str] = []
        """Their codes."""

    async def open(self) -> None:
        host, *others = self.players
        code = (await host.post("races/", countdown_s=3))["code"]
        for player in others:
            await player.post(f"races/{code}/join/")
        for player in self.players:
            await self._enter(player, code)

    async def race(self) -> None:
        racers = list(self.racers.values())
        code, host = racers[0].code, self.racers[racers[0].race["host"]]
        await _one_by_one(racers, lambda racer: racer.player.post(f"races/{code}/ready/"))
        await asyncio.sleep(0.5)
        await host.player.post(f"races/{code}/start/")
        await self._win(racers)
        await races.until_finished(racers)
        self.finished.append(code)
        await _one_by_one(racers, self._rematch)

    async def problems(self) -> list[str]:
        found, reader = [], self.players[0]
        for code in self.finished:
            race = await reader.get(f"races/{code}/")
            entrants = race["entrants"]
            if [e["status"] for e in entrants if e["place"]] != ["won"] * races.ROOM_SIZE:
                found.append(f"Race {code} did not place eight winners.")
            if any((e["rating"] or {}).get("change") is None for e in entrants):
                found.append(f"Race {code} did not rate all of its racers.")
            board = await reader.get(f"leaderboards/deals/{race['deal']}/")
            if absent := self.racers.keys() - {row["username"] for row in board["results"]}:
                found.append(f"The board of race {code} lacks {', '.join(sorted(absent))}.")
        return found

    async def _win(self, racers: list[Racer]) -> None:
        for racer in racers:
            await racer.wait_until(lambda racer: racer.game)
        dealt_at, position = time.monotonic(), position_in(racers[0].game)
        lines = await asyncio.to_thread(different_solutions_of, position, len(racers))
        for racer, line in zip(racers, lines, strict=True):
            racer.script = line
        await asyncio.sleep(dealt_at + FAIR_S_A_MOVE * max(map(len, lines)) - time.monotonic())

        async def win(racer: Racer) -> None:
            racer.make_moves(racer.moves_left)
            await racer.wait_until(lambda racer: racer.acknowledged)

        await _one_by_one(racers, win)

    async def _rematch(self, racer: Racer) -> None:
        following = await racer.player.post(f"races/{racer.code}/rematch/")
        await racer.leave()
        await self._enter(racer.player, following["code"])

    async def _enter(self, player: Player, code: str) -> None:
        self.racers[player.name] = racer = Racer(player, code, {}, self.tally)
        await racer.wait_until(lambda racer: racer.race)


async def run(options: Namespace) -> bool:
    tally = Tally()
    with site_for(options) as site, Yardstick(site.folder) as yardstick:
        async with signed_in(site, options.rooms * races.ROOM_SIZE) as players:
            rooms = [Room(group, tally) for group in races.in_rooms(players)]
            for room in rooms:
                await room.open()
            await cpu_ms_beside(yardstick, site, _race_in(rooms, times=1))
            cpu, unit = await cpu_ms_beside(yardstick, site, _race_in(rooms, times=options.races))
            problems = [problem for room in rooms for problem in await room.problems()]
            await races.leave(racer for room in rooms for racer in room.racers.values())

        count = options.rooms * options.races
        web, postgres, redis = (cpu[part] / count for part in ("web", "postgres", "redis"))
        print_head(
            *("Database", "Races", "Web ms", "PostgreSQL ms", "Redis ms", "Yardstick ms"),
            *("Web, in empty views", "All, in empty views"),
        )
        print_row(
            *(options.database, count, *(f"{ms:.0f}" for ms in (web, postgres, redis))),
            *(f"{unit:.2f}", f"{web / unit:.0f}", f"{(web + postgres + redis) / unit:.0f}"),
        )
        if tally.errors:
            problems.append(f"Racers met errors: {listed(tally.errors.items())}.")
        if options.database == "sqlite" and web / unit > MOST_EMPTY_VIEWS:
            problems.append(f"A race may cost {MOST_EMPTY_VIEWS} empty views.")
        return verdict(site, problems)


async def _race_in(rooms: Sequence[Room], *, times: int) -> None:
    async def race(number: int, room: Room) -> None:
        await asyncio.sleep(number * ROOMS_APART_S)
        for _ in range(times):
            async with asyncio.timeout(RACE_TIMEOUT_S):
                await room.race()

    await asyncio.gather(*(race(number, room) for number, room in enumerate(rooms)))
    await asyncio.sleep(AFTERMATH_S)


async def _one_by_one(racers: Sequence[Racer], act: Callable[[Racer], Awaitable[object]]) -> None:
    """As people do. Acting in one instant would let the server answer all eight with one read."""

    async def in_turn(racer: Racer, turn: int) -> None:
        await asyncio.sleep((turn + random.uniform(0.2, 0.8)) * SPREAD_S / len(racers))
        await act(racer)

    await asyncio.gather(*map(in_turn, racers, random.sample(range(len(racers)), len(racers))))
