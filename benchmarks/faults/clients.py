"""Clients that misbehave."""

import asyncio
import json
import random
import socket
from collections import Counter
from contextlib import suppress
from typing import Any, ClassVar

from websockets.client import ClientProtocol
from websockets.protocol import State
from websockets.uri import parse_uri

from benchmarks.rig.players import Json
from benchmarks.rig.programs import LOOPBACK, Web
from benchmarks.rig.racers import Racer, RestRacer

NAGS_A_SECOND = 25
"""Within the limit on messages, so that it is not the limit that ends the socket."""


class SocketRacer(Racer):
    patience_s = 2

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.refusals: list[str] = []

    def _hear(self, message: Json) -> None:
        if message["type"] == "error":
            self.refusals.append(f"{message['status']} {message['code']}")
        super()._hear(message)


class UnreliableRacer(RestRacer):
    """On a network that loses and repeats both requests and answers."""

    patience_s = 1
    mishaps: ClassVar[Counter[str]] = Counter()

    async def transmit(self, version: int, moves: list[str]) -> None:
        mishap = random.choices(
            ["lost request", "lost answer", "sent twice", "sent both ways", "old batch again"],
            weights=[1, 1, 3, 3, 3],
        )[0]
        self.mishaps[mishap] += 1
        by_socket, by_request = Racer.transmit, RestRacer.transmit
        match mishap:
            case "lost answer":
                await self.post_moves(version, moves)
            case "sent twice":
                await asyncio.gather(*(by_request(self, version, moves) for _ in range(2)))
            case "sent both ways":
                await by_socket(self, version, moves)
                await by_request(self, version, moves)
            case "old batch again":
                await by_socket(self, version, moves)
                await by_socket(self, 0, self.script[:1])


async def is_hung_up_on(racer: Racer, web: Web, *, within_s: float) -> bool:
    """Open another socket as this racer, and draw long answers from it without reading one."""
    protocol = ClientProtocol(parse_uri(f"ws://{LOOPBACK}:{web.port}/ws/races/{racer.code}/"))
    handshake = protocol.connect()
    handshake.headers["Cookie"] = f"sessionid={racer.player.session}"
    protocol.send_request(handshake)
    stale = json.dumps({"type": "moves", "version": 99_999, "moves": ["undo"]}).encode()

    loop = asyncio.get_running_loop()
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.setblocking(False)
        await loop.sock_connect(line, (LOOPBACK, web.port))
        await loop.sock_sendall(line, b"".join(protocol.data_to_send()))
        protocol.receive_data(await loop.sock_recv(line, 4096))
        assert protocol.state is State.OPEN, protocol.handshake_exc
        with suppress(TimeoutError):
            async with asyncio.timeout(within_s):
                while True:
                    await asyncio.sleep(1 / NAGS_A_SECOND)
                    protocol.send_text(stale)
                    try:
                        await loop.sock_sendall(line, b"".join(protocol.data_to_send()))
                    except ConnectionError:
                        return True
    return False
