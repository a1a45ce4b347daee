"""Rooms of eight, each racer making a move every two seconds."""

import asyncio
import random
import time
from collections.abc import Sequence
from itertools import repeat

from benchmarks.rig import races
from benchmarks.rig.players import Player, own_solution_of, solution_of
from benchmarks.rig.racers import Racer, Tally
from games import engine

MOVE_EVERY_S = 2
DEALS = range(1, 101)
LOBBIES_AT_ONCE = 4
LONGEST_SCRIPT = 10_000


class Crowd:
    """Races that never end: one move short of the win, a racer restarts."""

    def __init__(self, kind: type[Racer] = Racer) -> None:
        self.kind, self.tally = kind, Tally()
        self.rooms: list[list[Racer]] = []
        for deal in DEALS:
            solution_of(engine.deal(deal))  # Now, so that no measurement waits for the solver.

    @property
    def racers(self) -> list[Racer]:
        return [racer for room in self.rooms for racer in room]

    async def admit(self, players: Sequence[Player]) -> None:
        lobbies = asyncio.Semaphore(LOBBIES_AT_ONCE)

        async def seat(group: Sequence[Player]) -> list[Racer]:
            async with lobbies:
                room = await self._start(group)
            await races.take_up_cards(room)
            self._prepare(room)
            return room

        self.rooms += await asyncio.gather(*map(seat, races.in_rooms(players)))
        await races.stragglers(self.racers, after_s=60)

    async def play(self, seconds: float) -> None:
        """The tally is of this spell alone."""
        self.tally.clear()
        until = time.monotonic() + seconds
        await asyncio.gather(*(self._play(room, until) for room in self.rooms))
        if behind := await races.stragglers(self.racers, after_s=10):
            self.tally.errors["left behind"] += len(behind)

    async def leave(self) -> None:
        await races.leave(self.racers)

    async def _start(self, group: Sequence[Player]) -> list[Racer]:
        deal = random.choice(DEALS)
        return await races.start_race(group, self.tally, repeat(self.kind), deal=deal)

    def _prepare(self, room: list[Racer]) -> None:
        lap = [*room[0].script[:-1], "restart"]
        script = lap * (LONGEST_SCRIPT // len(lap))
        for racer in room:
            racer.script = script

    async def _play(self, room: list[Racer], until: float) -> None:
        await asyncio.gather(*(racer.play(every_s=MOVE_EVERY_S, until=until) for racer in room))


class RematchingCrowd(Crowd):
    """Races that are won and settled, after which the eight go through a new lobby."""

    async def _start(self, group: Sequence[Player]) -> list[Racer]:
        """Each racer finds a line of their own in the countdown."""
        deal = random.choice(engine.CLASSIC_DEALS[:10_000])
        room = await races.start_race(group, self.tally, deal=deal)
        for racer in room:
            racer.script = own_solution_of(engine.deal(deal))
            await asyncio.sleep(0.1)
        return room

    def _prepare(self, room: list[Racer]) -> None:
        """Rooms begin at every stage of a race, as they would be found on a busy site."""
        head_start = random.randrange(max(len(racer.script) for racer in room))
        for racer in room:
            racer.make_moves(head_start)

    async def _play(self, room: list[Racer], until: float) -> None:
        await super()._play(room, until)
        while not any(racer.moves_left for racer in room):
            await races.until_finished(room)
            await races.leave(room)
            room[:] = await self._start([racer.player for racer in room])
            await races.take_up_cards(room)
            await super()._play(room, until)
