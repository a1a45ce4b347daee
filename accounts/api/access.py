"""Who an API request comes from. In a view, `request.user` is the player, guests included."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts.models import User
from accounts.players import current_player, refuse_if_banned, refuse_if_suspended
from common.errors import ForbiddenError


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
    """A suspended or banned player can look but not act."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method in SAFE_METHODS:
            return True
        if player := caller(request):
            refuse_if_suspended(player)
        else:
            refuse_if_banned(request.session)
        return True


def caller(request: Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def calling_player(request: Request) -> User:
    """The caller, guest or not."""
    if player := caller(request):
        return player
    raise ForbiddenError("not_signed_in", "Sign in, or start a game as a guest, first.")


def calling_member(request: Request) -> User:
    """The caller, who must have signed up."""
    player = caller(request)
    if player is None or player.is_guest:
        raise ForbiddenError("not_signed_in", "Sign in to do that.")
    return player
