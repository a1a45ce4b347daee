"""Signing in through the OpenID Connect providers that the operator has set up."""

import logging
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as allauth
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from requests import RequestException

from accounts.forms import NAME_HELP, require_an_address_if_the_site_does
from accounts.models import User
from accounts.reauthentication import ask_to_confirm, has_just_confirmed
from common.pages import View

logger = logging.getLogger(__name__)

MAX_AGE_TO_CONFIRM_S = 60


def provider_names() -> dict[str, str]:
    """By id. An account stays connected to one that is no longer set up, in case it comes back."""
    apps: Any = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    return {app["provider_id"]: app["name"] for app in apps}


def connections_of(user: User) -> Any:
    return SocialAccount.objects.filter(user=user, provider__in=provider_names()).order_by("pk")


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": gettext_lazy(
            "That is how you sign in. Choose a password before you disconnect it."
        )
    }

    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        """Not yet the guest's row, which allauth would take for the account to sign in to."""
        return User()

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """allauth would keep a passer-by's connection, and make it at the next confirmation."""
        if sociallogin.state.get("process") == "connect" and not has_just_confirmed(request):
            raise ImmediateHttpResponse(ask_to_confirm(reverse("socialaccount_connections")))

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        sociallogin.user = get_account_adapter(request).new_user(request)
        return super().save_user(request, sociallogin, form)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Any = None, **kwargs: Any
    ) -> None:
        if exception:
            logger.error("Signing in through a provider failed: %s", exception)


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = NAME_HELP
        require_an_address_if_the_site_does(self.fields["email"])
        if self.sociallogin.email_addresses:
            del self.fields["email"]  # allauth takes the provider's in any case.


class DisconnectForm(allauth.DisconnectForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.accounts = self.fields["account"].queryset = connections_of(self.request.user)


def _despite_an_outage(view: View) -> View:
    """allauth lets an error escape while it asks a provider for its addresses."""

    @wraps(view)
    def answering(request: HttpRequest, provider_id: str) -> Any:
        try:
            return view(request, provider_id)
        except RequestException as error:
            return render_authentication_error(request, provider_id, exception=error)

    return answering


@_despite_an_outage
def leave_for_provider(request: HttpRequest, provider_id: str) -> HttpResponseBase:
    """By way of a page. The CSP's `form-action` would stop a form's redirect to another site."""
    is_connecting = request.GET.get("process") == "connect"
    if is_connecting and not has_just_confirmed(request):
        return ask_to_confirm(request.get_full_path())
    answer: HttpResponseBase = views.login(request, provider_id)
    if not isinstance(answer, HttpResponseRedirect):
        return answer
    # Any `max_age` obliges the provider to say when they last signed in there.
    is_confirming = request.user.is_authenticated and not is_connecting
    age = MAX_AGE_TO_CONFIRM_S if is_confirming else settings.SESSION_COOKIE_AGE
    url = f"{answer.url}&max_age={age}"
    context = {"name": provider_names().get(provider_id), "url": url}
    page = render(request, "socialaccount/leaving.html", context)
    page["Refresh"] = f"0; url={url}"
    return page


return_from_provider = _despite_an_outage(views.callback)


def export_connections(user: User) -> dict[str, Any]:
    held = SocialAccount.objects.filter(user=user).order_by("pk")
    return {"connections": list(held.values("provider", "uid", "date_joined", "extra_data"))}


def forget_connections(user: User) -> None:
    SocialAccount.objects.filter(user=user).delete()
