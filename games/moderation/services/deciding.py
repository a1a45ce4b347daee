"""The one way in which a moderator changes anything."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common.errors import ConflictError, ForbiddenError, MalformedError
from games.moderation.actions import PROCEDURES, is_held
from games.moderation.models import Action, Case, Decision
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.services.effects import Order
from games.moderation.services.log import Messenger, log
from games.moderation.targets import Target
from games.moderation.wording import describe

_LOCK_OUT = (Action.BAN, Action.SUSPEND)


def why_not(moderator: User, player: User) -> str:
    """Why this moderator may not act on this player, or "" if they may."""
    if not moderator.has_perm("moderation.decide") or moderator.is_suspended:
        return "Only a moderator in good standing can decide."
    if (player.is_staff or player.is_superuser) and not moderator.is_superuser:
        return "Only an administrator can act on a member of staff."
    return ""


def open_actions(moderator: User, target: Target) -> list[Action]:
    if why_not(moderator, target.player):
        return []
    return [
        action
        for action, procedure in PROCEDURES.items()
        if procedure.applies(target) and not (action in _LOCK_OUT and moderator == target.player)
    ]


@transaction.atomic
def decide(
    *,
    moderator: User,
    target: Target,
    action: Action,
    reason: str,
    length: timedelta | None = None,
    case: Case | None = None,
) -> Decision:
    """Carry the action out, log it, tell the player, and close the case that waits on the target.

    `case` files the entry under a case that is already closed.
    """
    reason = " ".join(reason.split())
    if not 1 <= len(reason) <= MAX_REASON_LENGTH:
        raise MalformedError("malformed", f"Give a reason of 1 to {MAX_REASON_LENGTH} characters.")
    target.lock()
    if refusal := why_not(moderator, target.player):
        raise ForbiddenError("forbidden", refusal)
    if action not in open_actions(moderator, target):
        raise ConflictError(
            "does_not_apply", f"“{action.label}” does not apply now. Someone may have been quicker."
        )

    procedure, waiting = PROCEDURES[action], target.waiting_case()
    audience, messenger = _audience(target, action), Messenger()
    detail = procedure.carry_out(Order(moderator, target, reason, length)) or ""
    decision = log(
        moderator=moderator,
        action=action,
        target=target,
        reason=reason,
        detail=detail,
        case=waiting or case,
    )
    if text := procedure.notice.format(thing=describe(target), detail=detail):
        for player in audience:
            messenger.tell(player=player, decision=decision, text=text)
    # A held result needs a decision of its own, whatever became of its player.
    if waiting and not is_held(target):
        Case.objects.waiting().filter(pk=waiting.pk).update(closed_at=timezone.now())
    return decision


def _audience(target: Target, action: Action) -> list[User]:
    if action == Action.CANCEL_RACE:
        return list(User.objects.filter(entries__race=target.race))
    return [target.player]
