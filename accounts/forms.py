from typing import Any

from django import forms

from accounts import names
from accounts.limits import Limit
from accounts.models import User
from common.errors import TooFastError

PASSWORD_CHECKS = Limit("tries", "10/5 minutes")


class RenameForm(forms.Form):
    username = forms.CharField(max_length=names.MAX_LENGTH, label="Name")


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
