"""News between processes, over the channel layer. It may be lost: the database holds the truth.

A process has one channel, however many sockets it serves, and hands each message to its own
subscribers to that topic.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.layers import channel_layers
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Subscriber = Callable[[Message], None]

LAYER_TIMEOUT_S = 2
RETRY_S = 2


class Switchboard:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._channel = ""
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._joined: set[str] = set()

    async def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, set()).add(subscriber)
        await self._join(topic)

    async def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.get(topic, set()).discard(subscriber)
        if not self._subscribers.get(topic):
            self._subscribers.pop(topic, None)
            self._joined.discard(topic)
            await _attempt(_layer().group_discard(topic, self._channel))

    async def run(self) -> None:
        """For as long as the process serves."""
        self.loop = asyncio.get_running_loop()
        while not self._channel:
            if not await _attempt(self._open_channel()):
                await asyncio.sleep(RETRY_S)
        await asyncio.gather(self._deliver(), self._join_what_failed())

    async def _open_channel(self) -> None:
        self._channel = await _layer().new_channel()

    async def _deliver(self) -> None:
        while True:
            message = await _layer().receive(self._channel)
            for subscriber in tuple(self._subscribers.get(message["topic"], ())):
                try:
                    subscriber(message)
                except Exception:
                    logger.exception("A subscriber to %s failed", message["topic"])

    async def _join(self, topic: str) -> None:
        if topic in self._joined or not self._channel:
            return
        if await _attempt(_layer().group_add(topic, self._channel)) and topic in self._subscribers:
            self._joined.add(topic)

    async def _join_what_failed(self) -> None:
        while True:
            for topic in self._subscribers.keys() - self._joined:
                await self._join(topic)
            await asyncio.sleep(RETRY_S)


switchboard = Switchboard()


def publish(topic: str, kind: str, **fields: Any) -> None:
    """From sync code, once the transaction commits. It never raises, and a server never waits."""
    transaction.on_commit(lambda: _send(topic, {"topic": topic, "type": kind, **fields}))


def _send(topic: str, message: Message) -> None:
    sending = _attempt(_layer().group_send(topic, message))
    if switchboard.loop:
        asyncio.run_coroutine_threadsafe(sending, switchboard.loop)
    else:
        # A management command has no loop, and may exit as soon as this returns.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, sending)


async def _attempt(operation: Coroutine[Any, Any, object]) -> bool:
    try:
        async with asyncio.timeout(LAYER_TIMEOUT_S):
            await operation
    except (RedisError, OSError) as error:
        logger.warning("The channel layer failed: %r", error)
        return False
    return True


def _layer() -> Any:
    return channel_layers["default"]
