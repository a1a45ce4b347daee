"""Limits on the account forms. Counts by name are allauth's, in the settings.

Counts by address are ours, because allauth holds a lock while it counts and refuses whoever
waits a second for it, which a class signing up together does.
"""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.limits import Limit, address_of
from common.pages import View, refusals_as_error_pages

SIGN_UPS = Limit("sign-ups", "120/10 minutes", gettext_lazy("Too many sign-ups."))
SIGN_INS = Limit("sign-ins", "120/minute", gettext_lazy("Too many sign-ins."))
RESET_MAILS = Limit("password resets", "60/10 minutes", gettext_lazy("Too many password resets."))
CODE_MAILS = Limit("sign-in codes", "60/10 minutes", gettext_lazy("Too many sign-in codes."))

_LOCKED_OUT = "locked_out"
_MAILING_PAGES = ("/accounts/password/reset/", "/accounts/login/code/")


class LimitedAdminLoginForm(AdminAuthenticationForm):
    """Counted with the site's own sign-in form. Django's would take any number of guesses.

    allauth finishes the sign-in, so that the admin is no way round any of its steps.
    """

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        user = get_adapter().authenticate(self.request, **self.cleaned_data)
        if user is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(user)
        if self.request.user.is_authenticated:
            logout(self.request)
        then = get_next_redirect_url(self.request) or reverse("admin:index")
        raise ImmediateHttpResponse(perform_login(self.request, user, redirect_url=then))


def limited_by_address(view: View, limit: Limit) -> View:
    @refusals_as_error_pages
    def counting(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            limit.hit(address_of(request))
        return view(request, **kwargs)

    return counting


def mark_as_locked_out(request: HttpRequest) -> None:
    """allauth shows some of its limits as an error in the form, with a 200."""
    request.META[_LOCKED_OUT] = True


def say_when_to_retry(answer: View) -> View:
    """Middleware. allauth does not say when its count began, so the wait is its whole window."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = answer(request)
        if is_locked_out := _LOCKED_OUT in request.META:
            response.status_code = 429
        if response.status_code == 429:
            minutes = 10 if request.path in _MAILING_PAGES else 5 if is_locked_out else 1
            response.setdefault("Retry-After", str(minutes * 60))
        return response

    return middleware
