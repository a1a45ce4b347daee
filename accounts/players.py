"""Who is playing: the signed-in user, or the guest that this browser's session names.

A guest is never logged in as Django sees it, so the sign-up, sign-in and account pages need no
special case for one.
"""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import hooks
from accounts.admission import lacks_an_address, require_admission
from accounts.limits import Limit, address_of
from accounts.locks import lock_players
from accounts.models import User
from accounts.names import GUEST_PREFIX
from accounts.notifications import disconnect
from common.errors import ForbiddenError
from common.language import moment_text
from common.tokens import random_token

GUEST_KEY = "guest_id"
NEW_GUESTS = Limit("new guests", "300/hour", gettext_lazy("Too many new guests."))


def guest_in(session: SessionBase) -> User | None:
    guest_id = session.get(GUEST_KEY)
    if guest_id is None:
        return None
    return User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()


def banned_player_in(session: SessionBase) -> User | None:
    """Django takes a banned member for a visitor, but the session still names them."""
    banned = User.objects.filter(is_active=False, deleted_at=None)
    if SESSION_KEY in session and (member := banned.filter(pk=session[SESSION_KEY]).first()):
        signature = session.get(HASH_SESSION_KEY, "")
        if constant_time_compare(signature, member.get_session_auth_hash()):
            return member
    if GUEST_KEY in session:
        return banned.filter(pk=session[GUEST_KEY], is_guest=True).first()
    return None


def player_for(user: User | AnonymousUser, session: SessionBase) -> User | None:
    if isinstance(user, User):
        return user
    return None if SESSION_KEY in session and banned_player_in(session) else guest_in(session)


def current_player(request: HttpRequest) -> User | None:
    """None for a visitor who has not played yet, and for a banned player."""
    return player_for(request.user, request.session)


def player_or_new_guest(request: HttpRequest) -> User:
    """For writes only: looking at a page never makes a guest."""
    if player := current_player(request):
        require_admission(player)
        return player
    refuse_if_banned(request.session)
    require_admission(None)
    NEW_GUESTS.hit(address_of(request))
    guest = User.objects.create_user(GUEST_PREFIX + random_token(8), is_guest=True)
    request.session[GUEST_KEY] = guest.pk
    for step in hooks.VISITOR_STEPS:
        step(request.session, guest)
    return guest


def bring_the_guest_along(request: HttpRequest, user: User) -> None:
    """This browser has just signed in."""
    for visitor_step in hooks.VISITOR_STEPS:
        visitor_step(request.session, user)
    if guest := guest_in(request.session):
        with transaction.atomic():
            locked = {player.pk: player for player in lock_players(guest.pk, user.pk)}
            for step in hooks.SIGN_IN_STEPS:
                step(locked[guest.pk], locked[user.pk])
        disconnect(guest)
    request.session.pop(GUEST_KEY, None)


def keep_preferences(guest: User, user: User) -> None:
    User.objects.filter(pk=user.pk).update(preferences=guest.preferences | user.preferences)


def refuse_if_suspended(player: User) -> None:
    if player.suspended_until and player.is_suspended:
        until = moment_text(player.suspended_until)
        detail = _("Your account is suspended until %(until)s.") % {"until": until}
        raise ForbiddenError("suspended", detail)


def refuse_if_banned(session: SessionBase) -> None:
    if banned_player_in(session):
        raise ForbiddenError("banned", _("Your account is banned, so you cannot play."))


def template_context(request: HttpRequest) -> dict[str, Any]:
    player = SimpleLazyObject(lambda: current_player(request))
    banned = SimpleLazyObject(lambda: None if player else banned_player_in(request.session))
    unconfirmed = SimpleLazyObject(lambda: lacks_an_address(player))  # type: ignore[arg-type]
    return {"player": player, "banned_player": banned, "lacks_an_address": unconfirmed}
