"""Daphne, with what a public site needs of it: bounded bodies and buffers, and a graceful stop."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Any

# It installs Twisted's asyncio reactor, so it comes before all else of Daphne and Twisted.
from daphne.server import Server  # isort: split

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from accounts.sockets.base import MAX_MESSAGE_BYTES
from common import background
from common.parsing import too_large
from freecell_site import health
from freecell_site.sockets import BoundedSocket
from games.analysis import pool

logger = logging.getLogger(__name__)

BACKLOG = 2048
LINGER_S = 5
NOTICE_S = 2
STOP_PATIENCE_S = 8
READER_PATIENCE_S = 60
SERVICE_RESTART = 1012


class Flow:
    """A Twisted producer: it is told when a connection's buffer is full, and when it has room."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()

    stopProducing = resumeProducing  # noqa: N815


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refused as soon as its body is known to be too large. Daphne would store all of it first."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)  # Kept in memory, now that it is small.
        if length and length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._refused:
            return
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self._refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(*request_line)

    async def wait_for_the_reader(self) -> None:
        """Daphne would keep in memory all that a slow reader has not taken yet."""
        if self.channel is None:
            return
        if self.producer is None:
            self.registerProducer(Flow(), streaming=True)
        try:
            async with asyncio.timeout(READER_PATIENCE_S):
                await self.producer.has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def finish(self) -> None:
        if self.producer and self.channel:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: BaseException) -> None:
        """Once an answer has begun, only hanging up tells its reader that it is not whole."""
        if not self.startedWriting:
            super().handle_exception(exception)
        elif self.channel and not self.finished:
            self.transport.abortConnection()

    def _refuse(self) -> None:
        self._refused = True
        with translation.override(self._language()):
            body = json.dumps(too_large().as_json()).encode()
        self.transport.write(
            b"HTTP/1.1 400 Bad Request\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\nConnection: close\r\n\r\n%s" % (len(body), body)
        )
        # Many clients read nothing until they have sent all, and closing now would lose the answer.
        asyncio.get_running_loop().call_later(LINGER_S, self.transport.abortConnection)

    def _language(self) -> str:
        """The browser's. Django never sees a refused request, so no account is looked up."""
        request = HttpRequest()
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"Accept-Language")
        request.COOKIES = parse_cookie(self._header(b"Cookie"))
        return translation.get_language_from_request(request)

    def _header(self, name: bytes) -> str:
        return (self.getHeader(name) or b"").decode("latin-1")


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol


class SiteServer(Server):  # type: ignore[misc]
    failure: str | None = None
    """Why it could not listen."""

    _port: Any = None

    def __init__(
        self, application: Any, *, host: str, port: int, announce: Callable[[int], None]
    ) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            # After a restart every socket comes back at once, and the default queue holds 50.
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=background.start,
            # Room above the limit, so that a message just over it is told why.
            websocket_max_message_size=8 * MAX_MESSAGE_BYTES,
            websocket_max_frame_size=8 * MAX_MESSAGE_BYTES,
        )
        self._announce = announce

    def listen_success(self, port: Any) -> None:
        self._port, port.factory = port, BoundedFactory(self)
        self.ws_factory.protocol = BoundedSocket
        self._announce(port.getHost().port)

    def listen_error(self, failure: Failure) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """A socket that is closing has not told its consumer yet, and Daphne would raise."""
        if message["type"] != "websocket.send" or protocol.state == protocol.STATE_OPEN:
            await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_the_reader()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM or Ctrl-C, and exits when it is done."""
        return Deferred.fromFuture(asyncio.ensure_future(self._finish_what_has_begun()))

    async def _finish_what_has_begun(self) -> None:
        health.stopping.set()
        if self._port:
            if settings.FREECELL_PROXIES:
                # Caddy cannot send a POST elsewhere once it has tried here, so it is warned first.
                await asyncio.sleep(NOTICE_S)
            self._port.stopListening()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + STOP_PATIENCE_S
        while (unfinished := self._unfinished()) and loop.time() < deadline:
            for protocol in unfinished:
                if (
                    isinstance(protocol, WebSocketProtocol)
                    and protocol.state == protocol.STATE_OPEN
                ):
                    protocol.sendCloseFrame(code=SERVICE_RESTART)
            await asyncio.sleep(0.05)
        if unfinished:
            logger.warning("Stopping with %d requests or sockets unfinished.", len(unfinished))
        for task in unfinished.values():
            task.cancel()
        await asyncio.sleep(0.1)  # For the last answers to leave.
        # Python would wait for the solver, which may be half a minute into compiling.
        pool.close()

    def _unfinished(self) -> dict[Any, asyncio.Task[None]]:
        return {
            protocol: task
            for protocol, details in self.connections.items()
            if (task := details.get("application_instance")) and not task.done()
        }
