"""The faults. Each strikes in the middle of races of its own, and is repaired again."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.faults.clients import SocketRacer
from benchmarks.faults.machine import TABLES, filled, frozen
from benchmarks.faults.page import PageRacer
from benchmarks.rig import races
from benchmarks.rig.players import RefusedError, http_client
from benchmarks.rig.racers import Racer
from benchmarks.rig.site import Site

RECOVERY_S = 90
"""Generous, because on a busy machine a process alone takes a while to start."""
QUICKEST_WIN_S, SLOWEST_WIN_S = 2, 6
OUTAGE_S = 3
REFUSAL_S = 5
CHAT_LIMIT = 8


class CheckFailedError(Exception):
    pass


@dataclass
class Scene:
    site: Site
    racers: list[Racer]
    page: PageRacer
    page_moves: int
    """How many the page makes while the fault lasts."""

    async def play(self, fault: "Fault") -> None:
        """The wins are spread out, so that some fall before the fault and some into it."""
        async with asyncio.TaskGroup() as tasks:
            for racer in self.racers:
                every_s = random.uniform(QUICKEST_WIN_S, SLOWEST_WIN_S) / len(racer.script)
                tasks.create_task(racer.play(every_s=every_s, until=time.monotonic() + RECOVERY_S))
            await asyncio.sleep(random.uniform(QUICKEST_WIN_S, QUICKEST_WIN_S + 1))
            await fault(self)
        await self.expect_results("after the repair")

    def move_on_the_page(self) -> None:
        self.page.make_moves(self.page_moves)

    async def expect_results(self, when: str) -> None:
        await expect(races.until_finished(self.racers), f"every racer sees the results {when}")
        everyone = [*self.racers, self.page]
        if behind := await races.stragglers(everyone, after_s=RECOVERY_S):
            names = ", ".join(racer.player.name for racer in behind)
            raise CheckFailedError(f"{names} still had unsaved or unseen moves {when}")


Fault = Callable[[Scene], Awaitable[None]]


async def kill_a_web_process(scene: Scene) -> None:
    """The one that serves the page. The others finish their races on the other process."""
    web = scene.site.webs[0]
    await asyncio.to_thread(web.stop)
    scene.move_on_the_page()
    await expect(scene.page.says("Not saved yet"), "the page says that its moves wait")
    await expect(races.until_finished(scene.racers), "the races end on the other process")
    await asyncio.to_thread(web.start)


async def restart_redis(scene: Scene) -> None:
    await asyncio.to_thread(scene.site.redis.stop)
    scene.move_on_the_page()
    await scene.expect_results("while Redis is down")
    await asyncio.to_thread(scene.site.redis.start)


async def freeze_redis(scene: Scene) -> None:
    """It keeps its connections and answers nothing, as when a network fails."""
    with frozen(scene.site.redis):
        scene.move_on_the_page()
        await _expect_readiness(scene, 200)
        await scene.expect_results("while Redis is frozen")


async def restart_postgres(scene: Scene) -> None:
    """As after a crash, with no checkpoint."""
    await asyncio.to_thread(scene.site.postgres.stop)
    scene.move_on_the_page()
    await _expect_refusals(scene)
    await asyncio.sleep(OUTAGE_S)
    await asyncio.to_thread(scene.site.postgres.start)


async def freeze_postgres(scene: Scene) -> None:
    """Queries that were on their way are neither answered nor refused, and may run afterwards."""
    with frozen(scene.site.postgres):
        scene.move_on_the_page()
        await _expect_refusals(scene)
    await _expect_readiness(scene, 200)


async def fill_the_disk(scene: Scene) -> None:
    """PostgreSQL's. A write succeeds for as long as it fits in a page that is already there."""
    with filled(scene.site.folder / TABLES):
        scene.move_on_the_page()
        await _expect_readiness(scene, 503)
        await expect(_chat_until_refused(scene.racers), "a write is answered with 503")
        await asyncio.sleep(OUTAGE_S)
    await _expect_readiness(scene, 200)


FAULTS: dict[str, Fault] = {
    "kill-web": kill_a_web_process,
    "restart-redis": restart_redis,
    "freeze-redis": freeze_redis,
    "restart-postgres": restart_postgres,
    "freeze-postgres": freeze_postgres,
    "fill-disk": fill_the_disk,
}


async def expect(outcome: Awaitable[object], what: str, within_s: float = RECOVERY_S) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(within_s):
            if await outcome is not False:
                return
    raise CheckFailedError(f"expected within {within_s} s: {what}")


async def _expect_refusals(scene: Scene) -> None:
    racer = next(racer for racer in scene.racers if isinstance(racer, SocketRacer))
    ways = {
        "a REST move": _is_refused(racer.post_moves(0, racer.script[:1])),
        "a socket move": _is_refused_on_the_socket(racer),
        "a page": _all_answer(scene.site, "/leaderboards/", 503),
        "/readyz": _all_answer(scene.site, "/readyz", 503),
    }
    await asyncio.gather(
        *(expect(way, f"{name} is answered with 503", REFUSAL_S) for name, way in ways.items())
    )
    await expect(scene.page.says("Not saved yet"), "the page says that its moves wait")


async def _expect_readiness(scene: Scene, status: int) -> None:
    async def comes() -> None:
        while not await _all_answer(scene.site, "/readyz", status):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    await expect(comes(), f"/readyz says {status}", within_s=REFUSAL_S)


async def _all_answer(site: Site, path: str, status: int) -> bool:
    async with http_client() as http:
        answers = await asyncio.gather(*(http.head(web.url + path) for web in site.webs))
    return all(answer.status == status for answer in answers)


async def _is_refused(request: Awaitable[object]) -> bool:
    try:
        await request
    except RefusedError as refusal:
        return str(refusal) == "503 unavailable"
    return False


async def _is_refused_on_the_socket(racer: SocketRacer) -> bool:
    racer.refusals.clear()
    await racer.transmit(0, racer.script[:1])
    await racer.wait_until(lambda _: racer.refusals)
    return racer.refusals[0] == "503 unavailable"


async def _chat_until_refused(racers: list[Racer]) -> bool:
    for racer in racers * CHAT_LIMIT:
        if await _is_refused(racer.player.post(f"races/{racer.code}/chat/", text="Full? " * 49)):
            return True
    return False
