"""Daphne's end of a socket: it writes at once, and hangs up on a client that does not read."""

import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

KERNEL_BUFFER_BYTES = 64 * 1024
MAX_UNREAD_BYTES = 256 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    def onOpen(self) -> None:  # noqa: N802
        # Left to itself, the kernel would keep megabytes for each such client.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        super().onOpen()

    def sendData(self, data: bytes, *options: Any, **more_options: Any) -> None:  # noqa: N802
        """Twisted would first ask whether it may write, which costs more than the writing."""
        transport = self.transport
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unread > MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)
            return
        if not unread and transport.connected:
            written = transport.writeSomeData(data)
            # An error comes back as a value. Twisted meets it again below, and closes.
            data = data[written:] if isinstance(written, int) else data
        if data:
            transport.write(data)
