from typing import cast

from allauth.account.views import LogoutView
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import services
from accounts.forms import DeleteAccountForm, RenameForm
from accounts.limits import Limit
from accounts.models import User
from accounts.players import banned_player_in, current_player, refuse_if_suspended
from common.downloads import Download, as_json
from common.errors import RefusedError, TooFastError

RENAMES = Limit("changes of name", "20/day")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    form = RenameForm(request.POST or None, initial={"username": user.username})
    if form.is_valid():
        try:
            refuse_if_suspended(user)
            RENAMES.hit(user.pk)
            services.rename(user=user, username=form.cleaned_data["username"])
        except ValidationError as problem:
            form.add_error("username", problem)
        except RefusedError as refusal:
            form.add_error("username", refusal.detail)
        else:
            messages.success(request, f"You are now {user.username}.")
            return redirect("account")
    return render(request, "account/overview.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    """allauth's view does nothing for a banned player, whom it takes for a visitor."""
    if not banned_player_in(request.session):
        return cast("HttpResponse", LogoutView.as_view()(request))
    if request.method != "POST":
        return render(request, "account/logout.html")
    logout(request)
    messages.success(request, "You have signed out.")
    return redirect("home")


@login_required
@require_POST
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    services.sign_out_everywhere(user=cast("User", request.user))
    logout(request)
    messages.success(request, "You are signed out on every device.")
    return redirect("account_login")


@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    try:
        data = services.export_data(user=cast("User", request.user))
    except TooFastError as refusal:
        messages.error(request, refusal.detail)
        return redirect("account")
    return Download(as_json(data), filename="freecell-data.json", content_type="application/json")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    form = DeleteAccountForm(user, request.POST or None)
    if form.is_valid():
        services.delete_account(user=user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    """A guest has no friends, but can block."""
    if (player := current_player(request)) is None:
        return redirect_to_login(request.get_full_path())
    return render(request, "blocked.html" if player.is_guest else "friends.html")
