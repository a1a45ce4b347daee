"""A client that behaves as the race page does: it makes moves without waiting, sends them one
batch at a time until each is acknowledged, and reconnects by itself."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import aiohttp

from benchmarks.rig.players import Json, Player, RefusedError

MAX_BATCH = 500

# A room's racers get the same text, and the generator shares its cores with the server.
_parse = lru_cache(maxsize=256)(json.loads)


@dataclass
class Tally:
    """What a group of racers went through."""

    delays_s: list[float] = field(default_factory=list)
    """From the moment a move was due to its arrival, once for each opponent."""
    acknowledged: int = 0
    messages: int = 0
    errors: Counter[str] = field(default_factory=Counter)

    def clear(self) -> None:
        self.delays_s, self.acknowledged, self.messages, self.errors = [], 0, 0, Counter()


class Racer:
    """One player in one race."""

    kind = "races"
    """In its socket's address."""
    patience_s: float | None = 10
    """How long it waits for an acknowledgement before it sends the batch again."""

    def __init__(self, player: Player, code: str, rivals: dict[str, "Racer"], tally: Tally) -> None:
        self.player, self.code, self.rivals, self.tally = player, code, rivals, tally
        self.race: Json = {}
        self.game: Json = {}
        """As it was dealt."""
        self.script: list[str] = []
        """Every command that it means to play."""
        self.made_at: list[float] = []
        self.acknowledged = 0
        self.seen: Counter[str] = Counter()
        """The version that each rival is shown at."""
        self.results_shown: list[dict[str, int]] = []
        self.chat: list[Json] = []
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self._changed = asyncio.Event()
        self._has_moves = asyncio.Event()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._send_moves())]

    @property
    def moves_left(self) -> int:
        return len(self.script) - len(self.made_at)

    @property
    def is_up_to_date(self) -> bool:
        """Its own moves are saved, and it has seen everyone else's."""
        return self.acknowledged == len(self.made_at) and all(
            self.seen[name] == len(rival.made_at) for name, rival in self.rivals.items()
        )

    def make_moves(self, count: int, at: float | None = None) -> None:
        self.made_at += [at or time.monotonic()] * min(count, self.moves_left)
        self._has_moves.set()

    async def play(self, *, every_s: float, until: float) -> None:
        """To a timetable, so that a slow server gets no less work and hides no delay."""
        due = time.monotonic() + random.uniform(0, every_s)
        while self.moves_left and due < until:
            await asyncio.sleep(due - time.monotonic())
            self.make_moves(1, at=due)
            due += every_s * random.uniform(0.5, 1.5)

    async def wait_until(self, condition: Callable[["Racer"], object]) -> None:
        while not condition(self):
            self._changed.clear()
            await self._changed.wait()

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def transmit(self, version: int, moves: list[str]) -> None:
        await self.wait_until(lambda racer: racer.socket)
        await self.socket.send_json({"type": "moves", "version": version, "moves": moves})

    async def post_moves(self, version: int, moves: list[str]) -> Json:
        path = f"games/{self.game['id']}/moves/"
        return await self.player.post(path, version=version, moves=moves)

    def acknowledge(self, version: int) -> None:
        self.tally.acknowledged += max(0, version - self.acknowledged)
        self.acknowledged = max(version, self.acknowledged)
        self._changed.set()

    async def _send_moves(self) -> None:
        while await self._has_moves.wait():
            self._has_moves.clear()
            while self.acknowledged < len(self.made_at):
                moves = self.script[self.acknowledged : len(self.made_at)]
                await self._deliver(self.acknowledged, moves[:MAX_BATCH])

    async def _deliver(self, version: int, moves: list[str]) -> None:
        goal = version + len(moves)
        while self.acknowledged < goal:
            try:
                async with asyncio.timeout(self.patience_s):
                    await self.transmit(version, moves)
                    await self.wait_until(lambda racer: racer.acknowledged >= goal)
            except TimeoutError:
                self.tally.errors["no answer"] += 1
            except (RefusedError, aiohttp.ClientError, OSError) as error:
                self.tally.errors[_name_of(error)] += 1
                await asyncio.sleep(random.uniform(0.2, 1))

    async def _listen(self) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with await self.player.connect(f"{self.kind}/{self.code}/") as self.socket:
                    async for frame in self.socket:
                        if frame.type is aiohttp.WSMsgType.TEXT:
                            self.tally.messages += 1
                            self._hear(_parse(frame.data))
            self.socket = None
            self.tally.errors["no connection"] += 1
            await asyncio.sleep(random.uniform(0.2, 1))

    def _hear(self, message: Json) -> None:
        match message["type"]:
            case "progress":
                self._see(message["entrants"])
            case "ack":
                self.acknowledge(message["version"])
            case "race":
                self.race = message["race"]
                self._see(entrants := self.race["entrants"])
                if self.race["phase"] == "finished":
                    self.results_shown.append({e["username"]: e["place"] for e in entrants})
            case "chat":
                self.chat.append(message["message"])
            case "game":
                self.game = self.game or message["game"]
            case "error":
                self.tally.errors[f"{message['status']} {message['code']}"] += 1
        self._changed.set()

    def _see(self, entrants: list[Json]) -> None:
        for entrant in entrants:
            name, version = entrant["username"], entrant["version"]
            if version > self.seen[name]:
                if name != self.player.name and name in self.rivals:
                    now, made_at = time.monotonic(), self.rivals[name].made_at
                    self.tally.delays_s += [now - at for at in made_at[self.seen[name] : version]]
                self.seen[name] = version


class RestRacer(Racer):
    """Listens on the socket, but sends its moves as requests."""

    async def transmit(self, version: int, moves: list[str]) -> None:
        game = await self.post_moves(version, moves)
        self.acknowledge(game["version"])


def _name_of(error: Exception) -> str:
    if isinstance(error, aiohttp.ContentTypeError):
        return f"{error.status} not JSON"
    return str(error) if isinstance(error, RefusedError) else "no connection"
