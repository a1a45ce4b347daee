"""Rooms of eight, each racer making a move every two seconds."""

import asyncio
import random
import time
from collections.abc import Sequence
from itertools import cycle, islice

from benchmarks.rig import races
from benchmarks.rig.players import Player, own_solution_of, position_in
from benchmarks.rig.racers import Racer, Tally
from benchmarks.rig.site import Site
from games import engine

MOVE_EVERY_S = 2
DEALS = range(1, 10_001)
"""All of these can be won."""
CONNECTING_AT_ONCE = 4
"""Rooms."""
LONGEST_SCRIPT = 10_000


class Crowd:
    """Races that never end: one move short of the win, a racer restarts."""

    def __init__(self, site: Site, kind: type[Racer] = Racer) -> None:
        self.site, self.kind, self.tally = site, kind, Tally()
        self.rooms: list[list[Racer]] = []

    @property
    def racers(self) -> list[Racer]:
        return [racer for room in self.rooms for racer in room]

    async def admit(self, players: Sequence[Player]) -> None:
        """Into races that have just been started for them."""
        groups = [(_any_deal(), group) for group in races.in_rooms(players)]
        wanted = (",".join([str(deal), *(p.name for p in group)]) for deal, group in groups)
        codes = await asyncio.to_thread(self.site.ask, "benchmarks.rig.seeding", "races", *wanted)
        turns = asyncio.Semaphore(CONNECTING_AT_ONCE)

        async def enter(code: str, group: Sequence[Player]) -> list[Racer]:
            rivals: dict[str, Racer] = {}
            async with turns:
                rivals |= {p.name: self.kind(p, code, rivals, self.tally) for p in group}
                await races.take_up_cards(room := list(rivals.values()))
                self._prepare(room)
                await races.stragglers(room, after_s=60)
            return room

        self.rooms += await asyncio.gather(*map(enter, codes, (group for _, group in groups)))

    async def play(self, seconds: float) -> None:
        """The tally is of this spell alone."""
        self.tally.clear()
        until = time.monotonic() + seconds
        await asyncio.gather(*(self._play(room, until) for room in self.rooms))
        if behind := await races.stragglers(self.racers, after_s=10):
            self.tally.errors["left behind"] += len(behind)

    async def leave(self) -> None:
        await races.leave(self.racers)

    def _prepare(self, room: list[Racer]) -> None:
        script = endless(room[0].script, LONGEST_SCRIPT)
        for racer in room:
            racer.script = script

    async def _play(self, room: list[Racer], until: float) -> None:
        await asyncio.gather(*(racer.play(every_s=MOVE_EVERY_S, until=until) for racer in room))


class RematchingCrowd(Crowd):
    """Races that are won and settled, after which the eight go through a new lobby."""

    def _prepare(self, room: list[Racer]) -> None:
        """Rooms begin at every stage of a race, as they would be found on a busy site."""
        for racer in room:
            racer.script = own_solution_of(position_in(racer.game))
        head_start = random.randrange(max(len(racer.script) for racer in room))
        for racer in room:
            racer.make_moves(head_start)

    async def _play(self, room: list[Racer], until: float) -> None:
        await super()._play(room, until)
        while not any(racer.moves_left for racer in room):
            await races.until_finished(room)
            await races.leave(room)
            deal = _any_deal()
            room[:] = await races.start_race([r.player for r in room], self.tally, deal=deal)
            for racer in room:
                racer.script = own_solution_of(engine.deal(deal))
                await asyncio.sleep(0.1)  # The other racers share this process.
            await races.take_up_cards(room)
            await super()._play(room, until)


def endless(solution: Sequence[str], commands: int) -> list[str]:
    """That many commands, which restart one move short of each win."""
    return list(islice(cycle([*solution[:-1], "restart"]), commands))


def _any_deal() -> int:
    return random.choice(DEALS)
