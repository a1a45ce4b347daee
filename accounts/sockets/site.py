from accounts import hooks, presence
from accounts.models import Presence
from accounts.sockets.base import PlayerSocket
from common.background import spawn
from common.broadcasts import Message
from common.errors import ForbiddenError


class SiteSocket(PlayerSocket):
    """Open on every page of a signed-in player: it shows them online, and brings invitations."""

    def admit(self) -> Presence:
        if self.player is None:
            raise ForbiddenError("not_signed_in", "Sign in to open this socket.")
        self._missed = [m for waiting in hooks.WAITING_MESSAGES for m in waiting(self.player)]
        return presence.arrive(self.player, "site")

    async def opened(self) -> None:
        for message in [{"type": "hello"}, *self._missed]:
            await self.send_json(message)

    def forward(self, message: Message) -> None:
        spawn(self.send_json(message))
