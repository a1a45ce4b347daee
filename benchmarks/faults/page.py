"""A racer who plays on the real race page, in Chromium."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright, expect

from benchmarks.rig.players import position_in
from benchmarks.rig.programs import CHROMIUM_FLAGS, CHROMIUM_NAMES, Web
from benchmarks.rig.racers import Racer
from games import engine

PATIENCE_MS = 90_000


class PageRacer(Racer):
    """It types its moves, and leaves saving them to the page, which is never reloaded."""

    patience_s = None
    page: Page

    @asynccontextmanager
    async def at_the_table(self, web: Web) -> AsyncIterator[None]:
        program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
            context = await browser.new_context(reduced_motion="reduce")
            cookie = {"name": "sessionid", "value": self.player.session, "url": web.url}
            await context.add_cookies([cookie])
            self.page = await context.new_page()
            self.page.on("pageerror", lambda error: self.tally.errors.update([str(error)]))
            await self.page.goto(f"{web.url}/races/{self.code}/", timeout=PATIENCE_MS)
            await self.page.wait_for_selector("[data-game]", timeout=PATIENCE_MS)
            yield

    async def transmit(self, version: int, moves: list[str]) -> None:
        play = engine.Play.begin(position_in(self.game))
        play = play.apply_all(map(engine.parse_command, self.script[:version]))
        for move in map(engine.Move.parse, moves):
            await self.page.keyboard.type(_keys(play.position, move))
            play = play.apply(move)
        await self.says("Saved")
        self.acknowledge(version + len(moves))

    async def says(self, words: str) -> None:
        saving = self.page.locator("[data-part='saving']")
        await expect(saving).to_have_text(words, timeout=PATIENCE_MS)

    async def shows_results(self) -> None:
        rows = self.page.locator("#places tr")
        await expect(rows).to_have_count(len(self.rivals), timeout=PATIENCE_MS)


def _keys(position: engine.Position, move: engine.Move) -> str:
    """Into an empty column the keyboard moves the longest run, unless it is told a number."""
    if engine.with_longest_run(position, move).count:
        return f"{move.source}v{move.count or 1:x}{move.destination}"
    return move.source + move.destination
