"""Messages between processes, over the channel layer. One may be lost, so none is the truth.

A process has one channel, however many sockets it serves, and hands each message to its own
subscribers to that topic.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.layers import channel_layers
from django.db import transaction

from common.outages import logging_failures

Message = dict[str, Any]
Subscriber = Callable[[Message], None]


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel = ""
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._outbox: deque[Message] = deque()
        self._has_mail = asyncio.Event()

    @property
    def connected_since(self) -> float:
        """On the monotonic clock. Other processes' messages from before it may have been lost."""
        return getattr(_layer(), "connected_since", 0.0)

    async def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, set()).add(subscriber)
        await _layer().group_add(topic, self._channel)

    async def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.get(topic, set()).discard(subscriber)
        if not self._subscribers.get(topic):
            self._subscribers.pop(topic, None)
            await _layer().group_discard(topic, self._channel)

    def send(self, message: Message) -> None:
        """From any thread."""
        if self._loop:
            self._outbox.append(message)
            self._loop.call_soon_threadsafe(self._has_mail.set)
        else:
            # A management command has no loop, and may exit as soon as this returns.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _broadcast(message))

    async def run(self) -> None:
        """For as long as the process serves."""
        self._channel = await _layer().new_channel()
        self._loop = asyncio.get_running_loop()
        await asyncio.gather(self._deliver(), self._empty_outbox())

    async def _deliver(self) -> None:
        receive = _layer().receive
        while True:
            message = await receive(self._channel)
            for subscriber in tuple(self._subscribers.get(message["topic"], ())):
                with logging_failures(f"A subscriber to {message['topic']}"):
                    subscriber(message)

    async def _empty_outbox(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            while self._outbox:
                await _broadcast(self._outbox.popleft())


hub = Hub()


def publish(topic: str, kind: str, **fields: Any) -> None:
    """From sync code, once the transaction commits. It never raises, and a server never waits."""
    transaction.on_commit(lambda: hub.send({"topic": topic, "type": kind, **fields}))


async def _broadcast(message: Message) -> None:
    with logging_failures(f"A broadcast to {message['topic']}"):
        await _layer().group_send(message["topic"], message)


def _layer() -> Any:
    return channel_layers["default"]
