"""What a superuser changes in an account's own form is logged like any other decision."""

from django.db import transaction

from accounts.locks import lock_players
from accounts.models import User
from games.moderation.actions import PROCEDURES
from games.moderation.models import Action
from games.moderation.services.deciding import decide
from games.moderation.services.effects import keep_for_signing_in
from games.moderation.services.log import Messenger, log
from games.moderation.targets import Target


@transaction.atomic
def save_edits(*, editor: User, edited: User, reason: str) -> None:
    """`edited` holds the form's values. Its sanctions may be stale, so they are not saved."""
    (stored,) = lock_players(edited.pk)
    old_name, target = stored.username, Target(stored)
    if edited.is_active != stored.is_active:
        action = Action.REINSTATE if edited.is_active else Action.BAN
        decide(moderator=editor, target=target, action=action, reason=reason)
    edited.save(update_fields=["username", "email", "is_staff", "is_superuser"])
    if edited.username != old_name:
        keep_for_signing_in(name=old_name, player=stored)
        detail = f"from {old_name} to {edited.username}"
        decision = log(
            moderator=editor, action=Action.RENAME, target=target, reason=reason, detail=detail
        )
        text = PROCEDURES[Action.RENAME].notice.format(detail=detail)
        Messenger().tell(player=stored, decision=decision, text=text)


def rights_of(user: User) -> str:
    flags = {"superuser": user.is_superuser, "staff": user.is_staff}
    groups = user.groups.order_by("name").values_list("name", flat=True)
    return ", ".join([*(name for name, held in flags.items() if held), *groups]) or "none"


def log_rights(*, editor: User, player: User, earlier: str, reason: str) -> None:
    if (now := rights_of(player)) != earlier:
        log(
            moderator=editor,
            action=Action.CHANGE_RIGHTS,
            target=Target(player),
            reason=reason,
            detail=f"from {earlier} to {now}",
        )
