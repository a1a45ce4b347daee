"""A signed-in player's requests. Each goes to any of the processes: nothing is sticky."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from ipaddress import IPv4Address
from itertools import permutations
from typing import Any

import aiohttp

from benchmarks.rig.programs import LOOPBACK
from benchmarks.rig.site import Site
from games import engine, solver

Json = dict[str, Any]

PLAYERS_AN_ADDRESS = 200
QUICK_BUDGET = 5000
FAIR_S_A_MOVE = 0.31
"""Fair play holds a win that is any faster than 0.3."""


class RefusedError(Exception):
    """The site answered with an error."""

    def __init__(self, status: int, body: Json) -> None:
        super().__init__(f"{status} {body['code']}")
        self.status = status


class Player:
    def __init__(self, http: aiohttp.ClientSession, site: Site, name: str, session: str) -> None:
        self.name, self.session = name, session
        self.urls = [web.url for web in site.webs]
        self._http = http
        token = secrets.token_hex(16)
        self._headers = {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}

    async def get(self, path: str) -> Json:
        return await self._ask("GET", path, None)

    async def post(self, path: str, **body: Any) -> Json:
        return await self._ask("POST", path, body)

    async def open(self, path: str) -> bytes:
        """A page, or anything else under the site's root."""
        url = random.choice(self.urls) + path
        async with self._http.get(url, headers=self._headers, raise_for_status=True) as response:
            return await response.read()

    async def _ask(self, method: str, path: str, body: Json | None) -> Json:
        url = f"{random.choice(self.urls)}/api/v1/{path}"
        async with self._http.request(method, url, json=body, headers=self._headers) as response:
            answer = await response.json()
        if not response.ok:
            raise RefusedError(response.status, answer)
        return answer

    async def connect(self, path: str) -> aiohttp.ClientWebSocketResponse:
        url = f"{random.choice(self.urls)}/ws/{path}"
        return await self._http.ws_connect(url, headers=self._headers)


@asynccontextmanager
async def signed_in(site: Site, count: int) -> AsyncIterator[list[Player]]:
    solution_of(engine.deal(1))  # Loads the solver, which would otherwise hold the racers up.
    sessions = await asyncio.to_thread(site.ask, "benchmarks.rig.seeding", "players", count)
    async with AsyncExitStack() as stack:
        players = []
        for number, (name, session) in enumerate(sessions.items()):
            # The site limits the sockets of one address, so they come from many on loopback.
            if number % PLAYERS_AN_ADDRESS == 0:
                address = IPv4Address(LOOPBACK) + number // PLAYERS_AN_ADDRESS
                http = await stack.enter_async_context(http_client(str(address)))
            players.append(Player(http, site, name, session))
        yield players


def http_client(address: str = LOOPBACK) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0, local_addr=(address, 0))
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


@cache
def solution_of(position: engine.Position) -> list[str]:
    """The first that the solver finds, which is about as long as a person's."""
    return [str(move) for move in solver.solve(position, effort=solver.Effort.ANY).line]


def own_solution_of(position: engine.Position) -> list[str]:
    """After two random moves, because fair play holds a win that repeats another player's."""
    play, opening = engine.Play.begin(position), []
    for _ in range(2):
        opening.append(random.choice(list(engine.legal_moves(play.position))))
        play = play.apply(opening[-1])
    rest = solver.solve(play.position, effort=solver.Effort.ANY, budget=QUICK_BUDGET).line
    return [str(move) for move in (*opening, *rest)] if rest else solution_of(position)


def different_solutions_of(position: engine.Position, count: int) -> list[list[str]]:
    """Each begins by putting other cards in the cells, so fair play takes none for a copy."""
    lines: list[list[str]] = []
    for columns in (*permutations("12345678", 1), *permutations("12345678", 2)):
        play, opening = engine.Play.begin(position), list(map(str.__add__, columns, "ab"))
        for move in opening:
            play = play.apply(engine.parse_command(move))
        # Short lines, because fair play makes a room wait for its longest.
        rest = solver.solve(play.position, effort=solver.Effort.QUICK).line
        if rest and (line := [*opening, *map(str, rest)]) not in lines:
            lines.append(line)
        if len(lines) == count:
            return lines
    raise RuntimeError(f"There are not {count} ways to win {position.encode()}")


def position_in(game: Json) -> engine.Position:
    """Of a game that has had no moves."""
    return engine.Position.opening(map(engine.Card.parse, column) for column in game["columns"])
