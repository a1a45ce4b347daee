"""What a superuser changes in an account's own form is logged like any other decision."""

from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction

from accounts.locks import lock_players
from accounts.models import User
from accounts.names import TAKEN
from common.errors import ConflictError, ForbiddenError
from games.moderation.models import Action
from games.moderation.rights import why_not
from games.moderation.services.deciding import decide
from games.moderation.services.effects import Outcome, keep_for_signing_in
from games.moderation.services.log import Notifier, log
from games.moderation.targets import Target


@transaction.atomic
def edit_account(*, editor: User, player: User, changes: dict[str, Any], reason: str) -> None:
    """`changes` has only the fields that the editor changed, and nothing else is written."""
    locked = {user.pk: user for user in lock_players(editor.pk, player.pk)}
    editor, player = locked[editor.pk], locked[player.pk]
    if not editor.is_superuser or why_not(editor, player):
        raise ForbiddenError("forbidden", "Only an administrator in good standing edits accounts.")
    if changes and player.deleted_at:
        raise ConflictError("does_not_apply", "Its owner has deleted this account.")
    if changes.get("is_active", player.is_active) != player.is_active:
        action = Action.BAN if player.is_active else Action.REINSTATE
        decide(moderator=editor, target=Target(player), action=action, reason=reason)
    earlier_rights = _rights_of(player)
    if changes.keys() & {"is_superuser", "groups"}:
        is_superuser = changes.get("is_superuser", player.is_superuser)
        _set_rights(player, is_superuser, changes.get("groups", player.groups.all()))
    if "email" in changes:
        _set_email(player, changes["email"])
    if "username" in changes:
        _rename(editor, player, changes["username"], reason)
    if (rights := _rights_of(player)) != earlier_rights:
        log(
            moderator=editor,
            action=Action.CHANGE_RIGHTS,
            target=Target(player),
            reason=reason,
            detail=f"from {earlier_rights} to {rights}",
        )


def _set_rights(player: User, is_superuser: bool, groups: Iterable[Group]) -> None:
    """Staff is whoever has a right to use in the admin. Moderators cannot act on staff."""
    player.groups.set(groups)
    player.is_superuser = is_superuser
    player.is_staff = is_superuser or player.groups.exists() or player.user_permissions.exists()
    player.save(update_fields=["is_superuser", "is_staff"])


def _rights_of(user: User) -> str:
    flags = {"superuser": user.is_superuser, "staff": user.is_staff}
    groups = user.groups.order_by("name").values_list("name", flat=True)
    return ", ".join([*(name for name, held in flags.items() if held), *groups]) or "none"


def _set_email(player: User, email: str) -> None:
    """allauth keeps its own copy, with which the old address could still reset the password."""
    player.email = email
    player.save(update_fields=["email"])
    EmailAddress.objects.filter(user=player).delete()
    if email:
        EmailAddress.objects.create(user=player, email=email, primary=True)


def _rename(editor: User, player: User, name: str, reason: str) -> None:
    outcome = Outcome.of_a_rename(player.username, name)
    keep_for_signing_in(name=player.username, player=player)
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError:
        raise ConflictError("name_taken", TAKEN) from None
    decision = log(
        moderator=editor,
        action=Action.RENAME,
        target=Target(player),
        reason=reason,
        detail=outcome.detail,
    )
    Notifier().tell(player=player, decision=decision, code="rename", values=outcome.values)
