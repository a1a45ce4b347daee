"""Who an API request comes from. In a view, `request.user` is the player, guests included."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox import auth as knox
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts.admission import require_admission
from accounts.models import Scope, Token, User
from accounts.players import current_player, refuse_if_banned, refuse_if_suspended
from accounts.tokens import use_token
from common.errors import ForbiddenError

ApiView = TypeVar("ApiView", bound=Callable[..., Any])


def organising(view: ApiView) -> ApiView:
    """Above `@api_view`: tokens with the scope `organise` may write here. No other write takes one.

    Never put it on a route that deals a game, makes a move or takes a seat.
    """
    view.cls.write_scope = Scope.ORGANISE  # type: ignore[attr-defined]
    return view


def starting_nothing(view: ApiView) -> ApiView:
    """Above `@api_view`: this write only finishes, leaves or protects. So it stays open to guests
    on a site that has turned them off, and to members who lack an address that it requires.
    """
    view.cls.starts_nothing = True  # type: ignore[attr-defined]
    return view


def scope_needed(view: Any, method: str | None) -> Scope | None:
    return Scope.READ if method in SAFE_METHODS else getattr(view, "write_scope", None)


class TokenAuthentication(knox.TokenAuthentication):  # type: ignore[misc]
    """Scopes are checked here rather than in a permission, which a view could replace."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if token := self.token_in(request.headers.get("Authorization", "")):
            use_token(token, scope_needed(request.parser_context["view"], request.method))
            return token.owner, token
        return None

    def token_in(self, header: str) -> Token | None:
        """None if an Authorization header offers no token. A bad one is refused."""
        kind, _space, secret = header.strip().partition(" ")
        if kind.lower() != "bearer":
            return None
        if re.fullmatch(r"\w+", secret := secret.strip(), re.ASCII):
            with suppress(AuthenticationFailed, Token.DoesNotExist):
                owner, hashed = self.authenticate_credentials(secret.encode())
                token: Token = hashed.token
                token.owner = owner
                return token
        raise ForbiddenError("bad_token", _("That token is mistyped, or has been revoked."))

    def validate_user(self, auth_token: Any) -> Any:
        if auth_token.user.is_banned:
            raise ForbiddenError("banned", _("This token's owner is banned."))
        return super().validate_user(auth_token)


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.api.access.TokenAuthentication"
    name = "token"
    priority = 1

    def get_security_requirement(self, auto_schema: Any) -> Any:
        takes_one = scope_needed(auto_schema.view, auto_schema.method)
        return {self.name: []} if takes_one else None

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class PlayerAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        # DRF skips this for anonymous requests, but here one of those can make a guest.
        try:
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied as failure:
            raise ForbiddenError("csrf", str(failure.detail)) from None
        player = current_player(request._request)
        return (player, None) if player else None


class PlayerScheme(SessionScheme):
    target_class = "accounts.api.access.PlayerAuthentication"


class InGoodStanding(BasePermission):
    """A suspended or banned player can look but not act. Nor can one who is not admitted."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method in SAFE_METHODS:
            return True
        if player := caller(request):
            refuse_if_suspended(player)
        else:
            refuse_if_banned(request.session)
        if not getattr(view, "starts_nothing", False):
            require_admission(player)
        return True


def caller(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def calling_player(request: Request) -> User:
    """The caller, guest or not."""
    if player := caller(request):
        return player
    raise ForbiddenError("not_signed_in", _("Sign in, or start a game as a guest, first."))


def calling_member(request: Request) -> User:
    """The caller, who must have signed up."""
    player = caller(request)
    if player is None or player.is_guest:
        raise ForbiddenError("not_signed_in", _("Sign in to do that."))
    return player
