"""A guest with many games signs in to an account, while another player goes on moving."""

import asyncio
import secrets
import time
from argparse import Namespace
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle

import aiohttp

from benchmarks.load.meter import cpu_ms_during, listed, print_head, print_row, site_for, verdict
from benchmarks.rig.players import (
    FAIR_S_A_MOVE,
    Json,
    Player,
    RefusedError,
    different_solutions_of,
    signed_in,
)
from benchmarks.rig.site import Site
from games import engine

FEW, MANY = 2000, 8000
SIZES = (1, 1, FEW, MANY)
"""The first warms up. The second shows what any sign-in costs, most of it the password's hash."""
MOST_GROWTH = 1.5 * MANY / FEW
"""Linear work grows 4 times, and quadratic 16."""
NOISE = 0.2
"""Of a plain sign-in. Less than this cannot be told from nothing."""
MOVE_EVERY_S = 0.25
DEAL = 617


class Guest:
    """A browser, with cookies of its own."""

    def __init__(self, http: aiohttp.ClientSession, name: str) -> None:
        self._http, self.name, self._password = http, name, secrets.token_urlsafe()

    async def make_an_account(self) -> None:
        """And forget it, as if on another device."""
        passwords = {"password1": self._password, "password2": self._password}
        await self._submit("/accounts/signup/", username=self.name, **passwords)
        self._http.cookie_jar.clear()

    async def win(self, line: list[str]) -> str:
        await self._get("me/")
        game = await self._post("games/", deal=DEAL)
        await asyncio.sleep(FAIR_S_A_MOVE * len(line))
        await self._post(f"games/{game['id']}/moves/", version=0, moves=line)
        return game["id"]

    async def sign_in(self) -> None:
        await self._submit("/accounts/login/", login=self.name, password=self._password)

    async def wins_of_the_account(self) -> int:
        return (await self._get(f"players/{self.name}/"))["won"]

    async def _get(self, path: str) -> Json:
        async with self._http.get(f"/api/v1/{path}") as response:
            return await response.json()

    async def _post(self, path: str, **body: object) -> Json:
        headers = {"X-CSRFToken": self._token()}
        async with self._http.post(f"/api/v1/{path}", json=body, headers=headers) as response:
            return await response.json()

    async def _submit(self, path: str, **form: str) -> None:
        await self._get("me/")
        form["csrfmiddlewaretoken"] = self._token()
        async with self._http.post(path, data=form, allow_redirects=False) as response:
            if response.status != 302:
                raise RuntimeError(f"{path} did not take the form of {self.name}.")

    def _token(self) -> str:
        return next(cookie.value for cookie in self._http.cookie_jar if cookie.key == "csrftoken")


@dataclass
class Outcome:
    seconds: float = 0
    web_ms: float = 0
    waits_s: list[float] = field(default_factory=list)
    """The other player's, as are the errors."""
    errors: Counter[str] = field(default_factory=Counter)


async def run(options: Namespace) -> bool:
    with site_for(options) as site:
        async with signed_in(site, 1) as (other,), AsyncExitStack() as stack:
            guests = [
                Guest(await stack.enter_async_context(_browser(site)), f"collector{number}")
                for number in range(len(SIZES))
            ]
            await _give_games(site, guests)
            outcomes, problems = {}, []
            for guest, size in zip(guests, SIZES, strict=True):
                outcomes[size] = await _sign_in(site, guest, other)
                if (won := await guest.wins_of_the_account()) != size:
                    problems.append(f"The account got {won:,} of the guest's {size:,} wins.")

        print_head("Games", "Seconds", "Web ms", "Other's longest wait ms", "Other's errors")
        for size, outcome in outcomes.items():
            print_row(
                *(f"{size:,}", f"{outcome.seconds:.2f}", f"{outcome.web_ms:,.0f}"),
                *(f"{1000 * max(outcome.waits_s):,.0f}", listed(outcome.errors.items())),
            )
        plain, few, many = (outcomes[size].web_ms for size in (1, FEW, MANY))
        growth = (many - plain) / max(few - plain, NOISE * plain)
        print(f"\n{MANY // FEW} times the games add {growth:.1f} times the CPU.")
        if growth > MOST_GROWTH:
            problems.append(f"Growth over {MOST_GROWTH:g} times is not linear.")
        if any(outcome.errors for outcome in outcomes.values()):
            problems.append("The other player's moves were refused.")
        return verdict(site, problems)


def _browser(site: Site) -> aiohttp.ClientSession:
    # Without `unsafe` the jar takes no cookie from a numeric address.
    jar = aiohttp.CookieJar(unsafe=True)
    return aiohttp.ClientSession(site.webs[0].url, cookie_jar=jar, raise_for_status=True)


async def _give_games(site: Site, guests: list[Guest]) -> None:
    """Each wins one for real, and the rest are copies of it."""
    for guest in guests:
        await guest.make_an_account()
    lines = different_solutions_of(engine.deal(DEAL), len(guests))
    games = await asyncio.gather(*map(Guest.win, guests, lines))
    wanted = (f"{game},{size - 1}" for game, size in zip(games, SIZES, strict=True))
    await asyncio.to_thread(site.ask, "benchmarks.rig.seeding", "copies", *wanted)


async def _sign_in(site: Site, guest: Guest, other: Player) -> Outcome:
    outcome, game = Outcome(), await other.post("games/", deal=DEAL)
    signing_in = asyncio.create_task(cpu_ms_during(site, guest.sign_in()))
    started, version, moves = time.monotonic(), 0, cycle(["1a", "undo"])
    move = next(moves)
    while not signing_in.done():
        sent = time.monotonic()
        try:
            await other.post(f"games/{game['id']}/moves/", version=version, moves=[move])
            version, move = version + 1, next(moves)
        except RefusedError as error:
            outcome.errors[str(error)] += 1
        outcome.waits_s.append(time.monotonic() - sent)
        await asyncio.wait([signing_in], timeout=MOVE_EVERY_S)
    outcome.seconds, outcome.web_ms = time.monotonic() - started, signing_in.result()["web"]
    return outcome
