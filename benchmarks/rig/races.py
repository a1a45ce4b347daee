"""Getting players from a lobby into a running race, by the routes that the page uses."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

from benchmarks.rig.players import Player, position_in, solution_of
from benchmarks.rig.racers import Racer, Tally

ROOM_SIZE = 8


async def start_race(
    players: Sequence[Player], tally: Tally, kinds: Iterable[type[Racer]] = (), **terms: Any
) -> list[Racer]:
    """Returns in the countdown. The first player is the host."""
    host, *others = players
    terms = {"countdown_s": 3, "time_limit_s": 7200, **terms}
    code = (await host.post("races/", **terms))["code"]
    racers: dict[str, Racer] = {}
    for player, kind in zip(players, kinds or repeat(Racer), strict=False):
        if player is not host:
            await player.post(f"races/{code}/join/")
        racers[player.name] = kind(player, code, racers, tally)
    for player in others:
        await player.post(f"races/{code}/ready/")
    await host.post(f"races/{code}/start/")
    return list(racers.values())


async def take_up_cards(racers: Iterable[Racer]) -> None:
    """Wait for the start, and give a solution to each racer who has none."""
    for racer in racers:
        await racer.wait_until(lambda racer: racer.game)
        racer.script = racer.script or solution_of(position_in(racer.game))


async def until_finished(racers: Iterable[Racer]) -> None:
    for racer in racers:
        await racer.wait_until(lambda racer: racer.results_shown)


async def stragglers(racers: Sequence[Racer], *, after_s: float) -> list[Racer]:
    """Those who are not up to date even after that long."""
    with suppress(TimeoutError):
        async with asyncio.timeout(after_s):
            for racer in racers:
                await racer.wait_until(lambda racer: racer.is_up_to_date)
    return [racer for racer in racers if not racer.is_up_to_date]


async def leave(racers: Iterable[Racer]) -> None:
    await asyncio.gather(*(racer.leave() for racer in racers))


def in_rooms(players: Sequence[Player]) -> list[Sequence[Player]]:
    return [players[first : first + ROOM_SIZE] for first in range(0, len(players), ROOM_SIZE)]
