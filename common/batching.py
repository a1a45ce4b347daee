"""Many callers' writes in one visit to the database."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from common.background import spawn
from common.database import in_thread

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_ITEMS = 50
PATIENCE_S = 0.1
"""A batch that takes longer, perhaps waiting for a lock, holds up no further ones."""


class Batcher(Generic[Item, Result]):
    """An item goes at once if it can. Those that come meanwhile go together next, so the busier
    a process is, the less each one costs."""

    def __init__(self, work: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._is_busy = False

    async def submit(self, item: Item) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if not self._is_busy:
            self._is_busy = True
            spawn(self._work_off())
        # Shielded, so that a caller who is cancelled leaves a future that can still be answered.
        return await asyncio.shield(result)

    async def _work_off(self) -> None:
        while batch := self._waiting[:MAX_ITEMS]:
            del self._waiting[:MAX_ITEMS]
            await asyncio.wait([spawn(self._run(batch))], timeout=PATIENCE_S)
        self._is_busy = False

    async def _run(self, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        try:
            results = await in_thread(self._work, [item for item, _ in batch])
        except Exception as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)
