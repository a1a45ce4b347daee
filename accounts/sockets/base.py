"""What every socket shares: who it is, its limits, and closing when the player's session ends."""

import json
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts import presence
from accounts.api.access import TokenAuthentication
from accounts.language import language_of
from accounts.models import Presence, Scope, Token, User
from accounts.notifications import fingerprint, topic_of
from accounts.players import player_for
from accounts.sockets import sessions
from accounts.tokens import not_for_tokens, use_token
from common.api import as_refusal
from common.background import spawn
from common.broadcasts import Message, hub
from common.database import in_thread
from common.errors import MalformedError, RefusedError, TooFastError
from common.parsing import parse_object

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_A_SECOND = 30
MESSAGE_BURST = 120

# A refusal closes with 4000 plus its HTTP status.
SESSION_ENDED = 4401

_REPORTED = (RefusedError, ValidationError, OperationalError, InterfaceError, InternalError)


class PlayerSocket(AsyncWebsocketConsumer):
    player: User | None = None
    token: Token | None = None
    """If a program opened it. It listens as the token's owner, and may send only pings."""
    is_overlay = False
    """Then it is a visitor's whatever its cookies say, since all that it gets goes on a stream."""
    signed_in_id: int | None = None
    """Even an overlay shows its own browser's player no rival's board."""
    language = settings.LANGUAGE_CODE
    """It is active while the socket answers its own client, and not when it hears a broadcast."""
    is_open = False
    _presence: Presence | None = None

    def admit(self) -> Presence:
        """In a database thread: check `self.player` and record the arrival, or refuse."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Send what a newcomer needs."""

    def depart(self, arrival: Presence) -> None:
        """In a database thread: undo what `admit` did."""
        presence.depart(arrival)

    async def handle(self, message: Message) -> None:
        raise MalformedError("unknown_type", _("This socket does not take that type of message."))

    def forward(self, message: Message) -> None:
        """Something for the player, from `accounts.notifications.notify`."""

    async def send_json(self, message: Message) -> None:
        await self.send_text(json.dumps(message))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self.send(text)

    async def shut(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop opens a channel for each socket, where the hub has one for
        all. It also starts a task and visits a shared thread for each message."""
        self.scope, self.base_send = scope, send
        try:
            await receive()  # The handshake.
            await self.connect()
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"))
        finally:
            self.is_open = False
            await self.leave()

    async def connect(self) -> None:
        self._session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self._counted_at = time.monotonic()
        self._allowance: float = MESSAGE_BURST
        # Accepted first, because a refused handshake cannot say why.
        await self.accept()
        self.is_open = True
        self._speak_to(None)
        try:
            player = await in_thread(self._identify)
            self._speak_to(player)
            self.signed_in_id = player.pk if player else None
            self.player = None if self.is_overlay else player
            if self.player:
                sessions.watched[self] = (self.player, self._session_key)
                await hub.subscribe(topic_of(self.player.pk), self._hear)
            self._presence = await in_thread(self.admit)
            await self.opened()
        except _REPORTED as error:
            await self.shut(4000 + await self._report(error))

    async def leave(self) -> None:
        """However the socket ended."""
        if self.player:
            del sessions.watched[self]
            await hub.unsubscribe(topic_of(self.player.pk), self._hear)
        if self._presence:
            # A presence that cannot be deleted runs out by itself.
            with suppress(OperationalError, InterfaceError, InternalError):
                await in_thread(self.depart, self._presence)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            self._count_message()
            message = _read(text_data)
            if message.get("type") == "ping":
                await self.send_json({"type": "pong"})
            elif self.token:
                raise not_for_tokens()
            else:
                await self.handle(message)
        except _REPORTED as error:
            status = await self._report(error)
            if self._allowance < 0:
                await self.shut(4000 + status)

    async def _report(self, error: Exception) -> int:
        refusal = as_refusal(error)
        if refusal is None:
            raise error
        await self.send_json({"type": "error", "status": refusal.status, **refusal.as_json()})
        return refusal.status

    def header(self, name: bytes) -> str:
        value: bytes = dict(self.scope["headers"]).get(name, b"")
        return value.decode("latin1")

    def _speak_to(self, player: User | None) -> None:
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        self.language = language_of(player, request)
        translation.activate(self.language)

    def _identify(self) -> User | None:
        if token := TokenAuthentication().token_in(self.header(b"authorization")):
            use_token(token, Scope.READ)
            self.token, self._session_key = token, token.socket_key
            return token.owner
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self._session_key)
        return player_for(get_user(request), request.session)

    def _count_message(self) -> None:
        if not settings.FREECELL_RATE_LIMITS:
            return
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(MESSAGE_BURST, self._allowance + earned) - 1, now
        if self._allowance < 0:
            detail = _("A socket takes %(limit)s messages a second. Send batches.")
            raise TooFastError("too_fast", detail % {"limit": MESSAGES_A_SECOND})

    def _hear(self, message: Message) -> None:
        if message["type"] == "forward":
            self.forward(message["message"])
        elif message["session"] in (None, fingerprint(self._session_key)):
            spawn(self.shut(SESSION_ENDED))


def _read(text: str | None) -> Message:
    if text is None:
        raise MalformedError("malformed", _("Send JSON as text, not as bytes."))
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        detail = _("A message holds at most %(limit)s KB.") % {"limit": MAX_MESSAGE_BYTES // 1024}
        raise MalformedError("too_large", detail)
    return parse_object(text)
