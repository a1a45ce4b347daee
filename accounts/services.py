"""What a player can do to their own account."""

from typing import Any

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import friends, hooks, names
from accounts.addresses import addresses_of
from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from accounts.notifications import disconnect
from common.tokens import random_token

EXPORTS = Limit("downloads", "10/hour", gettext_lazy("Too many downloads."))


def available_username(name: str, *, for_user: User | None = None) -> str:
    """The name as it would be stored, or ValidationError."""
    name = User.normalize_username(name)
    names.check_username(name)
    if User.objects.named(name).first() not in (None, for_user):
        raise ValidationError(names.TAKEN)
    return name


def rename(*, user: User, username: str) -> None:
    earlier, user.username = user.username, available_username(username, for_user=user)
    try:
        with transaction.atomic():
            user.save(update_fields=["username"])
    except IntegrityError:
        user.username = earlier
        raise ValidationError(names.TAKEN) from None


def available_nickname(nickname: str) -> str:
    """Guests may share a nickname, but not pose as a signed-up player."""
    nickname = " ".join(User.normalize_username(nickname).split())
    names.check_nickname(nickname)
    if User.objects.named(nickname).exists():
        raise ValidationError(_("A signed-up player has that name. Choose another, or sign in."))
    return nickname


def sign_out_everywhere(*, user: User) -> None:
    user.session_salt = random_token()
    user.save(update_fields=["session_salt"])
    disconnect(user)


def export_data(*, user: User) -> dict[str, Any]:
    EXPORTS.hit(user.pk)
    return {name: part for step in hooks.EXPORT_STEPS for name, part in step(user).items()}


def export_account(user: User) -> dict[str, Any]:
    relations = friends.relations(user)
    return {
        "account": {
            "username": user.username,
            "email": user.email,
            "addresses": list(addresses_of(user).values("email", "verified")),
            "joined_at": user.date_joined,
            "last_sign_in_at": user.last_login,
            "preferences": user.preferences,
        },
        "players": {o.username: relations[o.pk] for o in User.objects.filter(pk__in=relations)},
    }


@transaction.atomic
def delete_account(*, user: User) -> None:
    (user,) = lock_players(user.pk)
    if user.is_active:  # A ban that came first stands, with all that it took away.
        for step in hooks.DELETION_STEPS:
            step(user)


def anonymise(user: User) -> None:
    """Remove all that names the person. The row stays, so that others' races stay whole."""
    EmailAddress.objects.filter(user=user).delete()
    user.groups.clear()
    user.username = names.DELETED_PREFIX + random_token(8)
    user.email = user.nickname = ""
    user.preferences = {}
    user.is_active = user.is_staff = user.is_superuser = False
    user.deleted_at = timezone.now()
    user.set_unusable_password()
    user.save()
