"""Accounts and groups. Only a superuser edits either; a moderator gets the review page."""

from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html

from accounts.models import User
from accounts.services import available_username
from games.moderation.admin.base import ListAdmin
from games.moderation.admin.review import review
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.services.editing import log_rights, rights_of, save_edits
from games.moderation.templatetags.reviews import review_url, sanction_badges

NO_REASON_GIVEN = "An administrator changed the account."

Row = TypeVar("Row", bound=Model)


def _is_superuser(request: HttpRequest) -> bool:
    user = cast("User", request.user)
    return user.is_superuser and not user.is_suspended


class EditedBySuperusers(admin.ModelAdmin[Row]):
    """Django's permission to change users or groups would let its holder raise their own rights."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return _is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return _is_superuser(request)


class UserForm(auth_forms.UserChangeForm[User]):
    editor: User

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
            "is_active": "Untick it to ban the account, and tick it again to reinstate it.",
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name == self.instance.username:
            return name
        return available_username(name, for_user=self.instance)

    def clean_is_active(self) -> bool:
        is_active: bool = self.cleaned_data["is_active"]
        if is_active and self.instance.deleted_at:
            raise forms.ValidationError("Its owner has deleted this account.")
        if not is_active and self.instance == self.editor:
            raise forms.ValidationError("You cannot lock yourself out.")
        return is_active

    def clean(self) -> dict[str, Any]:
        super().clean()
        if "groups" in self.changed_data and self.cleaned_data.get("groups"):
            # A group's rights are all in the admin, which only staff can open.
            self.cleaned_data["is_staff"] = self.instance.is_staff = True
        return self.cleaned_data


@admin.register(User)
class UserAdmin(EditedBySuperusers[User], ListAdmin[User], auth_admin.UserAdmin[User]):
    form = UserForm
    list_filter = ["is_guest", "is_active", "is_barred", "is_muted", "is_staff"]
    ordering = ["-pk"]
    filter_horizontal = ()
    readonly_fields = ["kind", "moderation", "last_login", "date_joined"]
    fieldsets = (
        (
            None,
            {"fields": ["username", "password", "email", "kind", "is_active", "moderation"]},
        ),
        ("Rights", {"fields": ["is_staff", "is_superuser", "groups"]}),
        ("This change", {"fields": ["reason"]}),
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
        return super().change_view(request, object_id, form_url, extra_context)

    def get_form(
        self, request: HttpRequest, obj: User | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        form_class: Any = super().get_form(request, obj, *args, **kwargs)
        form_class.editor = request.user  # The class is made afresh for each request.
        return form_class

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            super().save_model(request, obj, form, change)
            return
        editor = cast("User", request.user)
        reason = form.cleaned_data["reason"] or NO_REASON_GIVEN
        earlier_rights = rights_of(User.objects.get(pk=obj.pk))
        save_edits(editor=editor, edited=obj, reason=reason)
        form.save_m2m()
        log_rights(editor=editor, player=obj, earlier=earlier_rights, reason=reason)

    def kind(self, player: User) -> str:
        if player.is_guest:
            return f"Guest, as {player.nickname}" if player.nickname else "Guest"
        return "Superuser" if player.is_superuser else "Staff" if player.is_staff else "Player"

    def moderation(self, player: User) -> str:
        link = '<a href="{}">Review</a> {}'
        return format_html(link, review_url(player), sanction_badges(player))


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(EditedBySuperusers[Group], auth_admin.GroupAdmin):
    pass
