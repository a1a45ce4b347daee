from accounts import presence
from accounts.models import Presence
from accounts.signals import answers_to, waiting_news_requested
from accounts.sockets.base import PlayerSocket
from common.background import spawn
from common.database import in_thread
from common.errors import ForbiddenError
from common.news import Message


class SiteSocket(PlayerSocket):
    """Open on every page of a signed-in player: it shows them online, and brings invitations."""

    def admit(self) -> Presence:
        if self.player is None:
            raise ForbiddenError("not_signed_in", "Sign in to open this socket.")
        return presence.arrive(self.player, "site")

    async def opened(self) -> None:
        answers = await in_thread(answers_to, waiting_news_requested, self.player)
        messages = [message for waiting in answers for message in waiting]
        for message in [{"type": "hello"}, *messages]:
            await self.send_json(message)

    def forward(self, message: Message) -> None:
        spawn(self.send_json(message))
