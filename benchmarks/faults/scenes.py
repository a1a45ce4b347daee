"""The faults. Each strikes in the middle of races of its own, and is repaired again."""

import asyncio
import random
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.faults.page import PageRacer
from benchmarks.rig import races
from benchmarks.rig.players import RefusedError
from benchmarks.rig.racers import Racer
from benchmarks.rig.site import Site

RECOVERY_S = 90
"""Generous, because on a busy machine a process alone takes a while to start."""
QUICKEST_WIN_S, SLOWEST_WIN_S = 2, 6
OUTAGE_S = 3
REFUSAL_S = 5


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
    scene.site.redis.process.send_signal(signal.SIGSTOP)
    scene.move_on_the_page()
    await scene.expect_results("while Redis is frozen")
    scene.site.redis.process.send_signal(signal.SIGCONT)


async def restart_postgres(scene: Scene) -> None:
    """As after a crash, with no checkpoint."""
    await asyncio.to_thread(scene.site.postgres.stop)
    scene.move_on_the_page()
    await expect(_is_refused(scene.racers[0]), "a move is answered with 503", within_s=REFUSAL_S)
    await expect(scene.page.says("Not saved yet"), "the page says that its moves wait")
    await asyncio.sleep(OUTAGE_S)
    await asyncio.to_thread(scene.site.postgres.start)


FAULTS: dict[str, Fault] = {
    "kill-web": kill_a_web_process,
    "restart-redis": restart_redis,
    "freeze-redis": freeze_redis,
    "restart-postgres": restart_postgres,
}


async def expect(outcome: Awaitable[object], what: str, within_s: float = RECOVERY_S) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(within_s):
            if await outcome is not False:
                return
    raise CheckFailedError(f"expected within {within_s} s: {what}")


async def _is_refused(racer: Racer) -> bool:
    try:
        await racer.post_moves(0, racer.script[:1])
    except RefusedError as refusal:
        return str(refusal) == "503 unavailable"
    return False
