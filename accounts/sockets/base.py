"""What every socket shares: who it is, its limits, and closing when the player's session ends."""

import json
import time
from importlib import import_module
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from accounts import presence
from accounts.models import Presence, User
from accounts.notifications import fingerprint, topic_of
from accounts.players import player_for
from common.api import as_refusal
from common.background import spawn
from common.database import in_thread
from common.errors import MalformedError, RefusedError, TooFastError
from common.news import Message, switchboard
from common.parsing import parse_object

MAX_MESSAGE_BYTES = 16 * 1024
MESSAGES_A_SECOND = 30
MESSAGE_BURST = 120
RECHECK_SESSION_S = 30

# A refusal closes with 4000 plus its HTTP status.
SESSION_ENDED = 4401


class PlayerSocket(AsyncWebsocketConsumer):
    # News comes through the process's switchboard, not a channel per socket.
    channel_layer_alias = "none"

    player: User | None = None
    is_open = False
    _presence: Presence | None = None

    def admit(self) -> Presence:
        """In a database thread: check `self.player` and record the arrival, or refuse."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Send what a newcomer needs."""

    async def closed(self) -> None:
        """Undo what `opened` did."""

    async def handle(self, message: Message) -> None:
        raise MalformedError("unknown_type", "This socket does not take that type of message.")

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

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own version visits a shared thread first, to tidy connections never used here.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self._session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self._checked_at = self._counted_at = time.monotonic()
        self._allowance: float = MESSAGE_BURST
        # Accepted first, because a refused handshake cannot say why.
        await self.accept()
        self.is_open = True
        try:
            self.player = await in_thread(self._identify)
            if self.player:
                await switchboard.subscribe(topic_of(self.player.pk), self._hear)
            self._presence = await in_thread(self.admit)
            await self.opened()
        except (RefusedError, OperationalError, InterfaceError) as error:
            await self.shut(4000 + await self._report(error))

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        if self.player:
            await switchboard.unsubscribe(topic_of(self.player.pk), self._hear)
        if self._presence:
            try:
                await in_thread(presence.depart, self._presence)
                await self.closed()
            except (OperationalError, InterfaceError) as error:
                await self._report(error)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            self._count_message()
            message = _read(text_data)
            if not await self._session_still_holds():
                await self.shut(SESSION_ENDED)
            elif message.get("type") == "ping":
                await self.send_json({"type": "pong"})
            else:
                await self.handle(message)
        except (RefusedError, OperationalError, InterfaceError) as error:
            status = await self._report(error)
            if self._allowance < 0:
                await self.shut(4000 + status)

    async def _report(self, error: Exception) -> int:
        refusal = as_refusal(error)
        assert refusal is not None
        await self.send_json({"type": "error", "status": refusal.status, **refusal.as_json()})
        return refusal.status

    def _identify(self) -> User | None:
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self._session_key)
        return player_for(get_user(request), request.session)

    async def _session_still_holds(self) -> bool:
        """News closes a socket at once. This catches the case where that news was lost."""
        if not self.player or time.monotonic() - self._checked_at < RECHECK_SESSION_S:
            return True
        self._checked_at = time.monotonic()
        return await in_thread(self._identify) == self.player

    def _count_message(self) -> None:
        if not settings.FREECELL_RATE_LIMITS:
            return
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(MESSAGE_BURST, self._allowance + earned) - 1, now
        if self._allowance < 0:
            raise TooFastError(
                "too_fast", f"A socket takes {MESSAGES_A_SECOND} messages a second. Send batches."
            )

    def _hear(self, news: Message) -> None:
        if news["type"] == "forward":
            self.forward(news["message"])
        elif news["session"] in (None, fingerprint(self._session_key)):
            spawn(self.shut(SESSION_ENDED))


def _read(text: str | None) -> Message:
    if text is None:
        raise MalformedError("malformed", "Send JSON as text, not as bytes.")
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise MalformedError(
            "too_large", f"A message holds at most {MAX_MESSAGE_BYTES // 1024} KB."
        )
    return parse_object(text)
