"""The operator's pages: the site's name and access, its written pages, and invitation links."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from accounts.addresses import check_address
from accounts.limits import Limit
from common.errors import TooFastError
from common.text import plain_line
from games.moderation.admin.base import ListAdmin, Row
from siteconfig import logos, mail
from siteconfig.current import current_site, refresh_the_site, site_address
from siteconfig.models import MAX_PAGE_LENGTH, Page, SignUp, SignUpLink, Site
from siteconfig.tags import site_logo

TEST_MAILS = Limit("mails sent as a test", "20/hour", "Too many mails sent as a test.")


class Lines(forms.CharField):
    """A browser counts a line's end as one character, and sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").lstrip("\ufeff")


class SiteForm(forms.ModelForm[Site]):
    new_logo = forms.FileField(
        required=False,
        widget=forms.FileInput(
            {
                "accept": "image/png,image/jpeg,image/webp,image/gif",
                "data-max-bytes": logos.MAX_BYTES,
                "data-too-large": logos.TOO_LARGE,
            }
        ),
        help_text=f"PNG, JPEG, WebP or GIF, up to {logos.MAX_BYTES // 1024} KB. A square is best.",
    )
    usual_logo = forms.BooleanField(required=False, label="Go back to the usual logo")

    class Meta:
        field_classes = {"announcement": Lines}
        widgets = {"announcement": forms.Textarea({"rows": 3}), "signup": forms.RadioSelect}
        help_texts = {
            "name": "In the header, titles, mail and calendars.",
            "contact": "An email address or a web page, for the footer and for mail.",
            "announcement": "A banner above pages, but not over a game. Markdown links work.",
            "allows_guests": "Without guests, visitors can look and watch. Games under way finish.",
            "requires_address": "Others can sign in, but not play until they have confirmed one. "
            "Send a test mail first. Guests need none, so you may want them off too.",
        }

    class Media:
        js = ["moderation/site-admin.js"]

    def clean_name(self) -> str:
        if not (name := plain_line(self.cleaned_data["name"])):
            raise ValidationError("Give a name that can be seen.")
        return name

    def clean_contact(self) -> str:
        contact = plain_line(self.cleaned_data["contact"]).removeprefix("mailto:")
        try:
            if "://" in contact:
                URLValidator(["http", "https"])(contact)
            elif contact:
                _check_email(contact)
        except ValidationError:
            raise ValidationError(
                "Write one email address, or a web address that starts with https://"
            ) from None
        return contact

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        return logos.redrawn(upload) if upload else None

    def save(self, commit: bool = True) -> Site:
        if self.cleaned_data["new_logo"] or self.cleaned_data["usual_logo"]:
            self.instance.logo = self.cleaned_data["new_logo"] or b""
        return super().save(commit)


def _check_email(address: str) -> None:
    validate_email(address)
    check_address(address)


class OperatorAdmin(ListAdmin[Row]):
    """This process shows a change at once. The others find it within seconds."""

    actions = None

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(refresh_the_site)

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        super().delete_model(request, obj)
        transaction.on_commit(refresh_the_site)


@admin.register(Site)
class SiteAdmin(OperatorAdmin[Site]):
    form = SiteForm
    readonly_fields = ["shown_logo", "fixed_signup"]

    def get_fieldsets(self, request: HttpRequest, obj: Site | None = None) -> Any:
        may_change = self.has_change_permission(request)
        logo = ["new_logo"] + ["usual_logo"] * bool(obj and obj.logo) if may_change else []
        signup = "fixed_signup" if settings.FREECELL_SIGNUP else "signup"
        return [
            (None, {"fields": ["name", "shown_logo", *logo, "contact", "announcement"]}),
            ("Who comes in", {"fields": [signup, "allows_guests", "requires_address"]}),
        ]

    @admin.display(description="logo")
    def shown_logo(self, site: Site) -> str:
        return format_html('<img class="logo-sample" src="{}" alt="The logo in use">', site_logo())

    @admin.display(description="sign-up")
    def fixed_signup(self, site: Site) -> str:
        return f"{site.signup_in_force.label}, set by FREECELL_SIGNUP. Unset that to choose here."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Site:
        return Site.objects.first() or Site()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:siteconfig_site_change", 1)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        context = {"title": "Name and access", "subtitle": None, "show_save_and_continue": False}
        return super().change_view(request, object_id, form_url, context)

    def response_change(self, request: HttpRequest, obj: Site) -> HttpResponse:
        messages.success(request, "Saved.")
        return redirect("admin:index")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.test_mail)
        return [path("test-mail/", view, name="test-mail"), *super().get_urls()]

    @method_decorator(require_POST)
    def test_mail(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        to = request.POST.get("to", "").strip()
        try:
            _check_email(to)
            TEST_MAILS.hit(request.user.pk)
            mail.send_a_test(request, to)
        except ValidationError as problem:
            messages.error(request, problem.messages[0])
        except TooFastError as refusal:
            messages.error(request, refusal.detail)
        except (OSError, ValueError) as error:
            messages.error(request, f"The mail was not sent: {error}. Check FREECELL_SMTP_URL.")
        else:
            if mail.has_a_server():
                messages.success(request, f"The mail server took a mail for {to}.")
            else:
                messages.warning(request, f"Nothing was sent. {mail.where_it_goes()}")
        return redirect("admin:index")


class PageForm(forms.ModelForm[Page]):
    class Meta:
        field_classes = {"text": Lines}
        widgets = {"text": forms.Textarea({"rows": 22})}
        help_texts = {
            "slug": "Your privacy text goes above the list of what this software stores.",
            "text": f"Markdown, up to {MAX_PAGE_LENGTH:,} characters. HTML is shown as text.",
        }
        error_messages = {"slug": {"unique": "That page is written already. Change it instead."}}


@admin.register(Page)
class PageAdmin(OperatorAdmin[Page]):
    form = PageForm
    list_display = ["slug", "address"]
    view_on_site = False

    def address(self, page: Page) -> str:
        return format_html('<a href="{0}">{0}</a>', page.get_absolute_url())


@admin.register(SignUpLink)
class SignUpLinkAdmin(ListAdmin[SignUpLink]):
    ordering = ["-pk"]
    search_fields = ["note"]

    class Media:
        js = ["moderation/site-admin.js"]

    def get_list_display(self, request: HttpRequest) -> Any:
        def link(row: SignUpLink) -> str:
            if row.uses >= row.max_uses:
                return "Used up"
            if row.ends_at and row.ends_at <= timezone.now():
                return "Ended"
            return format_html(
                '<input class="whole-link" readonly aria-label="The link" value="{}">',
                site_address(request) + row.path,
            )

        return ["note", link, "used", "ends_at"]

    def used(self, row: SignUpLink) -> str:
        return f"{row.uses:,} of {row.max_uses:,} used"

    def save_model(self, request: HttpRequest, obj: SignUpLink, form: Any, change: bool) -> None:
        """Not `uses`, which a sign-up may have changed meanwhile."""
        obj.save(update_fields=form.changed_data if change else None)
        if (mode := current_site().signup_in_force) != SignUp.INVITE:
            messages.warning(request, f"Sign-up is {mode}, so links make no difference for now.")
