"""Daphne's end of a socket, which hangs up on a client that does not read."""

import socket

from daphne.ws_protocol import WebSocketProtocol

KERNEL_BUFFER_BYTES = 64 * 1024
MAX_UNREAD_BYTES = 256 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """As its transport's producer, it is told to pause at each write beyond the bound."""

    _is_behind = False

    def onOpen(self) -> None:  # noqa: N802
        # Left to itself, the kernel would keep megabytes for each such client.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        self.transport.bufferSize = MAX_UNREAD_BYTES
        self.unregisterProducer()  # The HTTP channel that took the handshake.
        self.registerProducer(self, streaming=True)
        super().onOpen()

    def pauseProducing(self) -> None:  # noqa: N802
        if self._is_behind:  # The first time may be one long message.
            self.dropConnection(abort=True)
        self._is_behind = True

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_behind = False

    stopProducing = resumeProducing  # noqa: N815
