from django.conf import settings
from django.utils.translation import gettext as _

from accounts import devices, hooks, presence
from accounts.models import Presence
from accounts.sockets.base import PlayerSocket
from common.background import spawn
from common.broadcasts import Message
from common.errors import ForbiddenError


class SiteSocket(PlayerSocket):
    """Open on every page of a signed-in player: it shows them online, and brings invitations."""

    def admit(self) -> Presence:
        if self.player is None:
            raise ForbiddenError("not_signed_in", _("Sign in to open this socket."))
        if not (self.player.is_guest or self.token):
            devices.mark_as_seen(
                session_key=self._session_key,
                address=(self.scope.get("client") or [devices.UNKNOWN_ADDRESS])[0],
                user_agent=self.header(b"user-agent"),
            )
        self._missed = [m for waiting in hooks.WAITING_MESSAGES for m in waiting(self.player)]
        return presence.arrive(self.player, "site")

    async def opened(self) -> None:
        for message in [{"type": "hello"}, *self._missed]:
            await self.send_json(self._as_read_here(message))

    def forward(self, message: Message) -> None:
        spawn(self.send_json(self._as_read_here(message)))

    def _as_read_here(self, message: Message) -> Message:
        """A notice comes in every language."""
        rest = dict(message)
        if texts := rest.pop("texts", None):
            rest["text"] = texts.get(self.language, texts[settings.LANGUAGE_CODE])
        return rest
