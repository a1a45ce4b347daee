"""Passkeys, authenticator apps and recovery codes. allauth checks them all."""

import unicodedata
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm, EditWebAuthnForm
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from siteconfig.current import site_name

MAX_PASSKEYS = 20
MAX_PASSKEY_NAME_LENGTH = 60


class SecondFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": gettext_lazy("That code or passkey was not accepted. Try again.")
    }

    def _get_site_name(self) -> str:
        return site_name()

    def _get_user_identifier(self, user: User) -> str:
        return user.username

    def generate_authenticator_name(self, user: User, type: str) -> str:  # noqa: A002
        return _("Passkey %(number)s") % {"number": _passkeys_of(user) + 1}


class TypedCode(forms.CharField):
    """Apps show "123 456", and some keyboards have digits of their own."""

    def __init__(self) -> None:
        attributes = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        super().__init__(
            label=gettext_lazy("Code"), max_length=40, widget=forms.TextInput(attributes)
        )

    def to_python(self, value: Any) -> str:
        typed = "".join(str(value or "").replace("-", " ").split())
        if typed and not typed.isdecimal():
            raise forms.ValidationError(_("A code has only digits."))
        return "".join(str(unicodedata.decimal(digit)) for digit in typed)


class ActivateAppForm(ActivateTOTPForm):  # type: ignore[misc]
    code = TypedCode()


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    code = TypedCode()


class CodeAgainForm(ReauthenticateForm):  # type: ignore[misc]
    code = TypedCode()


class AddPasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(
        label=gettext_lazy("Name"),
        required=False,
        max_length=MAX_PASSKEY_NAME_LENGTH,
        help_text=gettext_lazy("Such as “My phone”."),
    )
    passwordless = forms.BooleanField(
        label=gettext_lazy("Sign in with it alone"),
        required=False,
        initial=True,
        help_text=gettext_lazy(
            "It then asks for your fingerprint, face or PIN. Untick it for an older key."
        ),
    )

    def clean(self) -> Any:
        if _passkeys_of(self.user) >= MAX_PASSKEYS:
            detail = _("The limit is %(limit)s passkeys. Remove one first.")
            raise forms.ValidationError(detail % {"limit": MAX_PASSKEYS})
        return super().clean()


class RenamePasskeyForm(EditWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_PASSKEY_NAME_LENGTH)


def _passkeys_of(user: User) -> int:
    return int(Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN).count())


def kinds_of(user: User) -> set[str]:
    """Recovery codes alone are no second factor."""
    held = Authenticator.objects.filter(user=user).values_list("type", flat=True)
    return set(held) - {Authenticator.Type.RECOVERY_CODES}


def ask_staff_for_one(request: HttpRequest, user: User) -> HttpResponse | None:
    """The way to a second factor, if the site requires one and this session has shown none."""
    if not settings.FREECELL_STAFF_SECOND_FACTOR:
        return None
    if not (kinds := kinds_of(user)):
        messages.warning(request, _("The admin needs a second factor. Add a passkey or an app."))
        return redirect("mfa_index")
    if any(step["method"] == "mfa" for step in get_authentication_records(request, user)):
        return None
    messages.info(request, _("The admin needs your second factor, once on each device."))
    has_app = Authenticator.Type.TOTP in kinds
    page = "mfa_reauthenticate" if has_app else "mfa_reauthenticate_webauthn"
    return redirect_to_login(request.get_full_path(), page)


def export_second_factors(user: User) -> dict[str, Any]:
    held = Authenticator.objects.filter(user=user).order_by("pk")
    return {
        "second_factors": [
            {"name": str(one), "created_at": one.created_at, "last_used_at": one.last_used_at}
            for one in held
        ]
    }


def forget_second_factors(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()
