"""Confirming that it is the member at a signed-in browser, where allauth does not ask."""

import time
from typing import Any, cast

from allauth.account.authentication import get_authentication_records
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect

from accounts.models import User


def has_just_confirmed(request: HttpRequest, *, or_signed_in: bool = False) -> bool:
    """Whether this member has lately shown more than a browser that was left signed in.

    `or_signed_in` also counts the password given to sign in, which allauth's pages do not.
    """
    user = cast("User", request.user)
    since = time.time() - settings.ACCOUNT_REAUTHENTICATION_TIMEOUT
    return any(
        (or_signed_in and step["method"] == "password")
        or step.get("reauthenticated")
        or (step["method"] == "socialaccount" and _signed_in_there(user, step, since))
        for step in get_authentication_records(request, user)
        if step["at"] > since
    )


def _signed_in_there(user: User, step: dict[str, Any], since: float) -> bool:
    """A provider lets a browser that it knows straight through. Its `auth_time` tells."""
    used = SocialAccount.objects.filter(provider=step["provider"], uid=step["uid"]).first()
    if used is None or user.has_usable_password():
        return False
    at = used.extra_data.get("id_token", {}).get("auth_time")
    return not isinstance(at, int | float) or at > since


def ask_to_confirm(then: str) -> HttpResponseRedirect:
    """Unlike allauth's way, it keeps nothing to be done once they have."""
    return redirect_to_login(then, "account_reauthenticate")
