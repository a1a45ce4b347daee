"""Tokens for programs. They read and organise; they never play."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from knox.models import AuthToken

from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import Scope, Token, User
from accounts.notifications import disconnect
from common.errors import ConflictError, ForbiddenError, NotFoundError

MAX_TOKENS = 20
NEW_TOKENS = Limit("new tokens", "60/hour", gettext_lazy("Too many new tokens."))
REQUESTS = Limit(
    "requests with a token", "1200/minute", gettext_lazy("Too many requests with a token.")
)
LAST_USE_PRECISION = timedelta(minutes=1)


def create_token(*, owner: User, name: str, scopes: Collection[str]) -> tuple[Token, str]:
    """With its secret, which is stored only as a hash."""
    NEW_TOKENS.hit(owner.pk)
    with transaction.atomic():
        lock_players(owner.pk)
        if owner.tokens.count() >= MAX_TOKENS:
            detail = _("You have %(limit)s tokens, which is the limit. Revoke one first.")
            raise ConflictError("too_many_tokens", detail % {"limit": MAX_TOKENS})
        hashed, secret = AuthToken.objects.create(owner)
        scopes = [scope for scope in Scope.values if scope in scopes]
        token = Token.objects.create(owner=owner, secret=hashed, name=name, scopes=scopes)
    get_adapter().send_notification_mail("account/email/token_created", owner, {"token": token})
    return token, secret


def revoke_token(*, owner: User, token_id: int) -> None:
    if (token := owner.tokens.filter(pk=token_id).first()) is None:
        raise NotFoundError(
            "no_such_token", _("You have no such token. It may be revoked already.")
        )
    AuthToken.objects.filter(pk=token.secret_id).delete()
    disconnect(owner, session_key=token.socket_key)


def use_token(token: Token, scope: Scope | None) -> None:
    """`scope` is what the request needs, or None if it is closed to every token."""
    REQUESTS.hit(token.owner_id)
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= LAST_USE_PRECISION:
        with suppress(OperationalError):  # A full disk does not stop reading.
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
    if scope is None:
        raise not_for_tokens()
    if scope not in token.scopes:
        detail = _("This token does not have the scope %(scope)s.") % {"scope": scope}
        raise ForbiddenError("missing_scope", detail)


def not_for_tokens() -> ForbiddenError:
    detail = _("A token reads and organises. For this, sign in.")
    return ForbiddenError("not_for_tokens", detail)


def export_tokens(user: User) -> dict[str, Any]:
    return {"tokens": list(user.tokens.values("name", "scopes", "created_at", "last_used_at"))}


def forget_tokens(user: User) -> None:
    AuthToken.objects.filter(user=user).delete()
