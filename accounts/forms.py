from typing import Any

from allauth.account import forms as allauth
from django import forms

from accounts import names
from accounts.limits import Limit
from accounts.models import User
from common.errors import TooFastError

PASSWORD_CHECKS = Limit("tries", "10/5 minutes")
NAME_HELP = "What others see in races and on the leaderboards."


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name or email"


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.fields["username"].help_text = NAME_HELP
        self.fields["email"].help_text = "Only for resetting a lost password."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."


class RenameForm(forms.Form):
    username = forms.CharField(max_length=names.MAX_LENGTH, label="Name", help_text=NAME_HELP)


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        try:
            PASSWORD_CHECKS.hit(self.user.pk)
        except TooFastError as refusal:
            raise forms.ValidationError(refusal.detail) from None
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
