"""Apart from `admin`, whose modules need the site as they are imported."""

from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect, render

from accounts.models import User
from accounts.second_factors import ask_staff_for_one
from common.pages import error_context
from siteconfig.current import site_name


class AdminSite(admin.AdminSite):
    index_title = "Overview"
    login_template = "admin/sign_in.html"
    index_template = "admin/overview.html"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = f"{site_name()} admin"
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Django's form would take any number of guesses at the old one, and mail nobody."""
        return redirect("account_change_password")

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Every page of the admin but its sign-in form passes through here."""

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            user = cast("User", request.user)
            if user.is_suspended:
                detail = "The admin opens to you again when your suspension ends."
                context = error_context(403, detail, "You are suspended")
                return render(request, "error.html", context, status=403)
            return ask_staff_for_one(request, user) or view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)
