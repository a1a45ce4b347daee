"""Accounts and groups. Only a superuser edits either; a moderator gets the review page."""

import json
from typing import Any, TypeVar, cast

from allauth.account.admin import EmailAddress
from allauth.account.utils import filter_users_by_email
from allauth.mfa.admin import Authenticator
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.admin import UserSession
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.core.exceptions import BadRequest
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from knox.admin import models as knox

from accounts.models import User
from accounts.reauthentication import ask_to_confirm, has_just_confirmed
from accounts.services import available_username
from common.errors import RefusedError
from games.moderation.admin.base import ListAdmin
from games.moderation.admin.review import review
from games.moderation.models import Action
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.rights import conflicts_of_interest
from games.moderation.services.editing import edit_account
from games.moderation.targets import Target
from games.moderation.templatetags.reviews import review_url, sanction_badges

NO_REASON_GIVEN = "An administrator changed the account."
EDITABLE = ("username", "email", "is_active", "is_superuser", "groups")
WAYS_IN = {"email", "is_superuser", "groups"}
"""With any of these, a passer-by at a superuser's browser could come back later."""

Row = TypeVar("Row", bound=Model)


def _is_superuser(request: HttpRequest) -> bool:
    return cast("User", request.user).is_superuser


def _ask_a_superuser_again(request: HttpRequest) -> HttpResponse | None:
    """Anyone else is about to be refused."""
    if _is_superuser(request) and not has_just_confirmed(request, or_signed_in=True):
        return ask_to_confirm(request.get_full_path())
    return None


class EditedBySuperusers(admin.ModelAdmin[Row]):
    """Django's permission to change users or groups would let its holder raise their own rights."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return _is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return _is_superuser(request)


class UserForm(auth_forms.UserChangeForm[User]):
    """It remembers what it showed, so that it changes only what the editor changed."""

    editor: User
    editor_has_confirmed: bool

    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    reason = forms.CharField(
        required=False,
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text="For the log. The player reads it too if you change their name or “Active”.",
    )

    class Meta(auth_forms.UserChangeForm.Meta):  # type: ignore[name-defined,misc]
        widgets = {"groups": forms.CheckboxSelectMultiple}
        help_texts = {
            "username": "The same rules apply as when signing up.",
            "is_active": "Untick it to ban the account. Tick it to lift a ban and any suspension.",
            "is_superuser": "Has every right, and can edit accounts.",
            "groups": "Superusers and members of a group are staff, and can open the admin.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = {name: self.initial[name] for name in EDITABLE}
        stored["groups"] = [str(group.pk) for group in stored["groups"]]
        self.initial["shown"] = json.dumps(stored)
        self.overtaken: list[str] = []
        if self.is_bound:
            self._catch_up(stored)

    def _catch_up(self, stored: dict[str, Any]) -> None:
        """Put what was stored since the form was shown into the fields that were left alone."""
        try:
            sent_back = json.loads(self["shown"].data or self.initial["shown"])
            shown = {name: type(stored[name])(sent_back[name]) for name in EDITABLE}
            groups_shown = set(shown["groups"])
        except (ValueError, TypeError, KeyError, RecursionError):
            raise BadRequest("The form is damaged.") from None
        data = cast("QueryDict", self.data).copy()
        for name in ("username", "email", "is_active", "is_superuser"):
            if not self.fields[name].has_changed(shown[name], self[name].data):
                data[name] = stored[name]
            elif stored[name] not in (shown[name], self[name].data):
                self.overtaken.append(name)
        ticked = set(self["groups"].data or ())
        kept = set(stored["groups"]) - (groups_shown - ticked)
        data.setlist("groups", sorted(kept | (ticked - groups_shown)))
        data["shown"] = self.initial["shown"]
        self.data = data

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name == self.instance.username:
            return name
        return available_username(name, for_user=self.instance)

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email == self.instance.email:
            return email
        if email and set(filter_users_by_email(email)) - {self.instance}:
            raise forms.ValidationError("Another account has this address.")
        return email.lower()

    def clean_is_active(self) -> bool:
        is_active: bool = self.cleaned_data["is_active"]
        if not is_active and self.instance == self.editor:
            raise forms.ValidationError("You cannot lock yourself out.")
        if is_active != self.instance.is_active:
            conflicts = conflicts_of_interest(self.editor, Target(self.instance))
            if conflict := conflicts.get(Action.REINSTATE if is_active else Action.BAN):
                raise forms.ValidationError(conflict)
        return is_active

    def clean_is_superuser(self) -> bool:
        is_superuser: bool = self.cleaned_data["is_superuser"]
        if not is_superuser and self.instance == self.editor:
            raise forms.ValidationError("Only another superuser can take this from you.")
        return is_superuser

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in self.overtaken:
            now = self.initial[name] or "empty"
            self.add_error(name, f"It has become “{now}” meanwhile. Save again to replace that.")
        if self.instance.is_guest and any(map(self.cleaned_data.get, ("is_superuser", "groups"))):
            raise forms.ValidationError("A guest cannot have rights. They must sign up first.")
        if WAYS_IN.intersection(self.changed_data) and not self.editor_has_confirmed:
            text = '<a href="{}" target="_blank">Confirm that it is you</a>, then save again.'
            raise forms.ValidationError(format_html(text, reverse("account_reauthenticate")))
        return self.cleaned_data

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in EDITABLE if name in self.changed_data}


class PasswordForm(auth_forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        """Django's saves the whole row, and so lifts a ban made while the password is hashed."""
        user: User = super().save(commit=False)
        user.save(update_fields=["password"])
        return user


@admin.register(User)
class UserAdmin(EditedBySuperusers[User], ListAdmin[User], auth_admin.UserAdmin[User]):
    form = UserForm
    change_password_form = PasswordForm
    list_filter = ["is_guest", "is_active", "is_barred", "is_muted", "is_staff"]
    ordering = ["-pk"]
    filter_horizontal = ()
    readonly_fields = ["kind", "moderation", "last_login", "date_joined"]
    fieldsets = (
        (
            None,
            {"fields": ["username", "password", "email", "kind", "is_active", "moderation"]},
        ),
        ("Rights", {"fields": ["is_superuser", "groups"]}),
        ("This change", {"fields": ["reason", "shown"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    )

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        private = ["email"] if self.has_change_permission(request) else []
        return ["username", *private, "kind", "moderation", "date_joined"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        private = ["email"] if self.has_change_permission(request) else []
        return ["username", "nickname", *private]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Other players' races and the log refer to the row."""
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.review_view)
        return [path("<int:pk>/review/", view, name="accounts_user_review"), *super().get_urls()]

    def review_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        return review(self, request, str(pk))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_change_permission(request):
            return review(self, request, object_id)
        try:
            return super().change_view(request, object_id, form_url, extra_context)
        except RefusedError as refusal:
            messages.error(request, f"Nothing was saved. {refusal.detail}")
            return redirect(request.path)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return _ask_a_superuser_again(request) or super().add_view(request, *args, **kwargs)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if asking := _ask_a_superuser_again(request):
            return asking
        answer = super().user_change_password(request, *args, **kwargs)
        UserSession.objects.create_from_request(request)  # Django gives the editor a new session.
        return answer

    def get_form(
        self, request: HttpRequest, obj: User | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        form_class: Any = super().get_form(request, obj, *args, **kwargs)
        form_class.editor = request.user  # The class is made afresh for each request.
        form_class.editor_has_confirmed = has_just_confirmed(request, or_signed_in=True)
        return form_class

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            super().save_model(request, obj, form, change)
            return
        edit_account(
            editor=cast("User", request.user),
            player=obj,
            changes=form.changes,
            reason=form.cleaned_data["reason"] or NO_REASON_GIVEN,
        )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """The groups are `edit_account`'s to save."""

    def kind(self, player: User) -> str:
        if player.is_guest:
            return f"Guest, as {player.nickname}" if player.nickname else "Guest"
        return "Superuser" if player.is_superuser else "Staff" if player.is_staff else "Player"

    def moderation(self, player: User) -> str:
        link = '<a href="{}">Review</a> {}'
        return format_html(link, review_url(player), sanction_badges(player))


# An address is edited in its account's form, which only superusers open.
admin.site.unregister([EmailAddress, Group])
# Whoever could edit these could act as any member.
admin.site.unregister(
    [Authenticator, SocialAccount, SocialApp, SocialToken, UserSession, knox.AuthToken]
)


@admin.register(Group)
class GroupAdmin(EditedBySuperusers[Group], auth_admin.GroupAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        """Its members would stay staff, with nothing in the log."""
        has_members = obj is not None and User.objects.filter(groups=obj).exists()
        return super().has_delete_permission(request, obj) and not has_members
