"""Writing the log, and telling players. Call these in the transaction that makes the change."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.functional import lazystr

from accounts.models import User
from accounts.notifications import tell
from games.moderation.models import Action, Case, Decision, Notice
from games.moderation.targets import Target


def log(
    *,
    moderator: User | None,
    action: Action,
    target: Target,
    reason: str,
    detail: str = "",
    case: Case | None = None,
) -> Decision:
    return Decision.objects.create(
        moderator=moderator,
        action=action,
        reason=reason,
        detail=detail,
        player=target.player,
        race=target.race,
        case=case,
        **target.keys,
    )


class Notifier:
    """Tells players on their open pages, and on each page they open until they have read it.

    Make one before the change: a ban closes the player's sockets, and its notice must go first.
    """

    def __init__(self) -> None:
        self._notices: list[Notice] = []
        transaction.on_commit(self._send)

    def tell(self, *, player: User, decision: Decision, code: str, values: dict[str, Any]) -> None:
        notice = Notice.objects.create(player=player, decision=decision, code=code, values=values)
        self._notices.append(notice)

    def _send(self) -> None:
        for notice in self._notices:
            tell(notice.player, lazystr(notice), url=reverse("notices"))
