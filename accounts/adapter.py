import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import admission, hooks
from accounts.addresses import cancel_a_change_of_address, check_address, confirmed_owner
from accounts.language import chosen_language, language_for_mail
from accounts.models import User
from accounts.players import guest_in
from accounts.providers import connections_of, provider_names
from accounts.reauthentication import has_just_confirmed
from accounts.services import available_username
from accounts.signing_in import mark_as_locked_out
from common.language import moment_text
from siteconfig import mail

logger = logging.getLogger(__name__)

REFUSED_KEY = "refused_user_id"

_WAYS_TO_CONFIRM = {
    "reauthenticate_by_code": gettext_lazy("Get a code by email"),
    "mfa_reauthenticate": gettext_lazy("Use an app or recovery code"),
    "mfa_reauthenticate:webauthn": gettext_lazy("Use a passkey"),
}


def refused_at_sign_in(session: SessionBase) -> User | None:
    """Once, straight after a banned player has given their password."""
    pk = session.pop(REFUSED_KEY, None)
    return User.objects.filter(pk=pk).first() if pk else None


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """allauth asks this for providers too."""
        return admission.may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        """Every way of signing up ends here."""
        if not admission.take_a_place(request):
            raise ImmediateHttpResponse(render(request, "account/signup_closed.html"))
        return super().save_user(request, user, form, commit)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up keeps their row, and so their games."""
        user = guest_in(request.session) or User()
        user.is_guest, user.nickname = False, ""
        return user

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return available_username(username)

    def clean_email(self, email: str) -> str:
        if email:
            check_address(email)
        return email

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def set_password(self, user: User, password: str) -> None:
        """allauth's saves the whole row, and so lifts a ban made while the password is hashed."""
        user.set_password(password)
        user.save(update_fields=["password"])
        cancel_a_change_of_address(user)  # Whoever knew the old password may hold its link.

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's holds the Host header, where each made-up port would buy more guesses."""
        return str(credentials.get("email", credentials.get("username", ""))).casefold()

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        name = credentials.get("username")
        if name and not User.objects.named(name).exists():
            present_names = (look_up(name) for look_up in hooks.FORMER_NAMES)
            credentials["username"] = next(filter(None, present_names), name)
        return super().authenticate(request, **credentials)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """The first is the one that a page opens with."""
        ways = [
            way | {"description": _WAYS_TO_CONFIRM.get(way["id"], way["description"])}
            for way in super().get_reauthentication_methods(user)
        ]
        if user.is_authenticated and not user.has_usable_password():
            names = provider_names()
            ways[:0] = [
                {
                    "id": "provider",
                    "description": _("Sign in again with %(provider)s")
                    % {"provider": names[connection.provider]},
                    "url": reverse("openid_connect_login", args=[connection.provider]),
                }
                for connection in connections_of(user)
            ]
        return ways

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """A member with no password to give again signs in through their provider again."""
        return self.request.user.has_usable_password() or not has_just_confirmed(self.request)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """A banned player has proved who they are, so they may read why."""
        request.session[REFUSED_KEY] = user.pk
        return redirect("notices")

    def validation_error(self, code: str, *args: Any) -> Any:
        if code == "too_many_login_attempts" and self.request:
            mark_as_locked_out(self.request)
        return super().validation_error(code, *args)

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Someone who has just signed in reads the next page in their account's language."""
        with translation.override(chosen_language(request.user) or translation.get_language()):
            super().add_message(request, *args, **kwargs)

    def get_from_email(self) -> str:
        return mail.sender()

    def format_email_subject(self, subject: str) -> str:
        return mail.titled(subject)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Only the address's owner learns that it is taken."""
        if emailconfirmation.email_address.can_set_verified():
            super().send_confirmation_mail(request, emailconfirmation, signup)
        else:
            self.send_account_already_exists_mail(emailconfirmation.email_address.email)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        """It says which browser made the change, so what an operator's script does sends none."""
        if self.request:
            context = {
                "user": user,
                "when": lazy(moment_text, str)(timezone.now()),
                **(context or {}),
            }
            super().send_notification_mail(template_prefix, user, context, email)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Mail that cannot be written must not fail the sign-up that has already happened."""
        recipient = context.get("user") or confirmed_owner(email)
        try:
            with translation.override(language_for_mail(recipient, self.request)):
                super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.error("Mail could not be sent: %s", error)
