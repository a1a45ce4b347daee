"""A channel layer on Redis pub/sub that never makes its caller wait, and never fails it.

channels_redis waits for Redis to answer each message before it sends the next, which a busy
process cannot keep up with. Here commands stream down one connection. A message reaches this
process's own channels directly, so with Redis away only other processes miss it.
"""

import asyncio
import json
import math
import secrets
import time
from collections import deque
from typing import Any

from channels.layers import BaseChannelLayer
from redis import RedisError
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

from common.outages import Outage

Message = dict[str, Any]

RETRY_S = 1
SILENCE_S = 3
"""A connection that answers no ping for this long is given up."""
MAX_WAITING = 50_000


class RedisLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self, url: str) -> None:
        super().__init__()
        # In RESP3 one connection can both listen and publish.
        self._pool = ConnectionPool.from_url(
            url, protocol=3, socket_timeout=None, socket_connect_timeout=SILENCE_S
        )
        # Pub/sub ignores database numbers, which is how two sites would share a Redis.
        self._prefix = f"freecell:{self._pool.connection_kwargs.get('db', 0)}:"
        self._signature = secrets.token_hex(6).encode()
        self._inboxes: dict[str, asyncio.Queue[Message]] = {}
        self._listeners: dict[str, set[str]] = {}
        """The channels here that hear each group, or each channel's own name."""
        self._outbox: deque[tuple[str | bytes, ...]] = deque(maxlen=MAX_WAITING)
        self._has_mail = asyncio.Event()
        self.connected_since = math.inf
        self._has_heard = False
        self._outage = Outage("Redis (broadcasts)", retry_s=RETRY_S)
        self._link: asyncio.Task[None] | None = None

    async def new_channel(self, prefix: str = "specific.") -> str:
        channel = prefix + secrets.token_hex(12)
        self._inboxes[channel] = asyncio.Queue()
        self._link = self._link or asyncio.create_task(self._stay_connected())
        await self.group_add(channel, channel)
        return channel

    async def receive(self, channel: str) -> Message:
        return await self._inboxes[channel].get()

    async def send(self, channel: str, message: Message) -> None:
        await self.group_send(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        if group not in self._listeners:
            self._post("SUBSCRIBE", self._prefix + group)
        self._listeners.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if listeners := self._listeners.get(group):
            listeners.discard(channel)
            if not listeners:
                del self._listeners[group]
                self._post("UNSUBSCRIBE", self._prefix + group)

    async def group_send(self, group: str, message: Message) -> None:
        command = ("PUBLISH", self._prefix + group, self._signature + json.dumps(message).encode())
        if self._link:
            self._deliver(group, message)
            self._post(*command)
        else:
            await self._send_once(*command)

    def _deliver(self, group: str, message: Message) -> None:
        for channel in self._listeners.get(group, ()):
            self._inboxes[channel].put_nowait(message)

    def _post(self, *command: str | bytes) -> None:
        self._outbox.append(command)
        self._has_mail.set()

    async def _send_once(self, *command: str | bytes) -> None:
        """For a process that listens to nothing, such as a management command."""
        connection = self._new_connection()
        try:
            async with asyncio.timeout(SILENCE_S):
                await connection.send_command(*command)
                await connection.read_response()
        except (RedisError, OSError) as error:
            self._outage.note_failure(error)
        finally:
            await connection.disconnect()

    async def _stay_connected(self) -> None:
        while True:
            connection = self._new_connection()
            try:
                async with asyncio.timeout(SILENCE_S):
                    await connection.connect()  # type: ignore[no-untyped-call]
                self._outage.note_success()
                self.connected_since = time.monotonic()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._write(connection))
                    tasks.create_task(self._read(connection))
                    tasks.create_task(self._watch_for_silence())
            except* (RedisError, OSError) as failures:
                self._outage.note_failure(failures.exceptions[0])
            finally:
                self.connected_since = math.inf
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_S)

    def _new_connection(self) -> AbstractConnection:
        connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        return connection

    async def _write(self, connection: AbstractConnection) -> None:
        await connection.send_command("SUBSCRIBE", *(self._prefix + g for g in self._listeners))
        while await self._has_mail.wait():
            self._has_mail.clear()
            packed = connection.pack_commands(self._outbox)
            self._outbox.clear()
            await connection.send_packed_command(packed)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response(timeout=math.inf, push_request=True)
            self._has_heard = True
            match reply:
                case [b"message", name, body] if not body.startswith(self._signature):
                    message = json.loads(body[len(self._signature) :])
                    self._deliver(name.decode().removeprefix(self._prefix), message)

    async def _watch_for_silence(self) -> None:
        while True:
            self._has_heard = False
            self._post("PING")
            await asyncio.sleep(SILENCE_S)
            if not self._has_heard:
                raise TimeoutError(f"nothing heard for {SILENCE_S} s")
