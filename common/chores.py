"""Periodic work. Every server process does all of it, so a chore must be safe to run twice."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError
from prometheus_client import Gauge

from common.database import in_thread

logger = logging.getLogger(__name__)

LAST_DONE = Gauge("freecell_chore_done_at", "When it last succeeded, in Unix time.", ["chore"])

Work = Callable[[], None]


@dataclass(frozen=True)
class Chore:
    work: Work
    every_s: float

    async def run(self) -> None:
        while True:
            try:
                await in_thread(self.work)
                LAST_DONE.labels(self.work.__name__).set_to_current_time()
            except (OperationalError, InterfaceError) as error:
                logger.warning("%s could not reach the database: %s", self.work.__name__, error)
            except Exception:
                logger.exception("%s failed", self.work.__name__)
            await asyncio.sleep(self.every_s)


chores: list[Chore] = []


def chore(*, every_s: float) -> Callable[[Work], Work]:
    """Run a sync function at start-up and then again and again. Import it in `ready()`."""

    def register(work: Work) -> Work:
        chores.append(Chore(work, every_s))
        return work

    return register
