"""Periodic work. `freecell_site.steps` lists the tasks."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from prometheus_client import Gauge

from common.database import in_thread
from common.models import Schedule
from common.outages import logging_failures

LAST_DONE = Gauge("freecell_chore_done_at", "When it last succeeded, in Unix time.", ["chore"])


@dataclass(frozen=True)
class Task:
    work: Callable[[], None]
    every_s: float
    in_each_process: bool = False
    """For work on the process's own memory, or work that claims due rows of its own."""

    async def run(self) -> None:
        while True:
            with logging_failures(self.work.__name__):
                await in_thread(self.run_if_due)
                LAST_DONE.labels(self.work.__name__).set_to_current_time()
            await asyncio.sleep(self.every_s)

    def run_if_due(self) -> None:
        if self.in_each_process or self._claim():
            self.work()

    def _claim(self) -> bool:
        row, _ = Schedule.objects.get_or_create(task=self.work.__name__)
        unclaimed, now = Schedule.objects.filter(pk=row.pk, due_at=row.due_at), timezone.now()
        next_at = now + timedelta(seconds=self.every_s)
        return row.due_at <= now and bool(unclaimed.update(due_at=next_at))


TASKS: list[Task] = []
