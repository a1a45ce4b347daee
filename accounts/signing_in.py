"""Limits on the account forms. Counts by name are allauth's, in the settings.

Counts by address are ours, because allauth holds a lock while it counts and refuses whoever
waits a second for it, which a class signing up together does.
"""

from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponseBase

from accounts.limits import Limit, address_of
from common.pages import View, refusals_as_error_pages

SIGN_UPS = Limit("sign-ups", "120/10 minutes")
SIGN_INS = Limit("sign-ins", "120/minute")
RESET_MAILS = Limit("password resets", "60/10 minutes")


class LimitedAdminLoginForm(AdminAuthenticationForm):
    """Counted with the site's own sign-in form. Django's would take any number of guesses."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


def limited_by_address(view: View, limit: Limit) -> View:
    @refusals_as_error_pages
    def counting(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            limit.hit(address_of(request))
        return view(request)

    return counting
