from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import addresses, names
from accounts.limits import Limit
from accounts.models import Scope, User
from accounts.models.credentials import MAX_TOKEN_NAME_LENGTH
from common.errors import TooFastError
from siteconfig.current import current_site

PASSWORD_CHECKS = Limit("tries", "10/5 minutes", gettext_lazy("Too many tries."))
NAME_HELP = gettext_lazy("What others see in races and on the leaderboards.")


def require_an_address_if_the_site_does(email: forms.Field) -> None:
    if current_site().requires_address:
        email.required, email.label = True, _("Email")
        email.help_text = _("You can play once you have opened the link that we send to it.")


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email")


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = NAME_HELP
        self.fields["email"].help_text = _("For getting back in if you lose your password.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        require_an_address_if_the_site_does(self.fields["email"])


class ChangeEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> Any:
        """allauth tells the old address only afterwards, and an unconfirmed one never."""
        old = addresses.addresses_of(self.user).first()
        new = super().save(request)
        if old:
            context = {"from_email": old.email, "to_email": new.email, "is_kept": old.verified}
            get_adapter().send_notification_mail(
                "account/email/email_changing", self.user, context, email=old.email
            )
        if not (old and old.verified):
            new.set_as_primary()
        return new


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        email = self.cleaned_data["email"]
        members = [user for user in addresses.claimants(email) if user.is_active]
        self.users = [user for user in members if addresses.may_reset(user, email)]
        for user in members:
            if user not in self.users:
                addresses.ask_to_confirm_first(request, user, email)
        return super().save(request, **kwargs)


class ReauthenticationCodeForm(allauth.RequestReauthenticationCodeForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["recipient"].label = _("Email")  # allauth's is English in every language.


class RequestCodeForm(allauth.RequestLoginCodeForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would sign an address's owner in to the account of whoever claimed it."""
        email: str = super().clean_email()
        owner = addresses.confirmed_owner(email)
        self._user = owner if owner and owner.is_active else None
        return email


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=MAX_TOKEN_NAME_LENGTH,
        help_text=gettext_lazy("What it is for, such as “Club chat bot”."),
    )
    scopes = forms.MultipleChoiceField(
        label=pgettext_lazy("before a list of what a token may do", "It may"),
        choices=Scope.choices,
        initial=[Scope.READ],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Tick at least one.")},
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_name(self) -> str:
        """So that reloading the page that shows a new token makes no second one."""
        name: str = self.cleaned_data["name"]
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError(_("You have a token with that name already."))
        return name


class RenameForm(forms.Form):
    username = forms.CharField(
        max_length=names.MAX_LENGTH, label=gettext_lazy("Name"), help_text=NAME_HELP
    )


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        try:
            PASSWORD_CHECKS.hit(self.user.pk)
        except TooFastError as refusal:
            raise forms.ValidationError(refusal.detail) from None
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
