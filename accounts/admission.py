"""Whom the operator lets in: who may sign up, and who may start to play."""

import re

from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.addresses import addresses_of
from accounts.models import User
from common.errors import ForbiddenError
from siteconfig.current import current_site
from siteconfig.models import SignUp, SignUpLink

INVITATION = "invitation"
"""The code's name in a link and in the session, where it waits out a visit to a provider."""


def may_sign_up(request: HttpRequest) -> bool:
    mode = current_site().signup_in_force
    if mode != SignUp.INVITE:
        return mode == SignUp.OPEN
    # Chat programs add punctuation to a link, and phones capitals.
    given = re.sub(r"[^a-z0-9]", "", request.GET.get(INVITATION, "").lower())
    if given and SignUpLink.objects.usable().filter(code=given).exists():
        request.session[INVITATION] = given
        return True
    return SignUpLink.objects.usable().filter(code=request.session.get(INVITATION)).exists()


def take_a_place(request: HttpRequest) -> bool:
    """Just before an account is made. Of two who want a link's last place, one gets it."""
    mode = current_site().signup_in_force
    if mode != SignUp.INVITE:
        return mode == SignUp.OPEN
    link = SignUpLink.objects.usable().filter(code=request.session.get(INVITATION))
    if taken := link.update(uses=F("uses") + 1):
        del request.session[INVITATION]
    return bool(taken)


def lacks_an_address(player: User | None) -> bool:
    """A query only on a site that requires one."""
    if not (current_site().requires_address and player and not player.is_guest):
        return False
    return not addresses_of(player).filter(verified=True).exists()


def require_admission(player: User | None) -> None:
    """Before anything new. What a player has begun, they may finish."""
    if not current_site().allows_guests and (player is None or player.is_guest):
        raise ForbiddenError("guests_off", _("Only members play on this site. Sign in first."))
    if lacks_an_address(player):
        detail = _("Confirm an email address on your account page first.")
        raise ForbiddenError("address_unconfirmed", detail)
