from typing import cast

from allauth.account.decorators import reauthentication_required
from allauth.account.views import LogoutView
from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import devices, services, tokens
from accounts.addresses import addresses_of
from accounts.forms import DeleteAccountForm, RenameForm, TokenForm
from accounts.limits import Limit
from accounts.models import User
from accounts.players import banned_player_in, current_player, refuse_if_suspended
from accounts.providers import provider_names
from accounts.second_factors import kinds_of
from common.downloads import Download, as_json
from common.errors import RefusedError, TooFastError
from common.language import list_text

RENAMES = Limit("changes of name", "20/day", gettext_lazy("Too many changes of name."))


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
            messages.success(request, _("You are now %(name)s.") % {"name": user.username})
            return redirect("account")
    context = {
        "form": form,
        "addresses": addresses_of(user),
        "second_factors": kinds_of(user),
        "providers": list_text(list(provider_names().values()), either=True),
    }
    return render(request, "account/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    """allauth's view does nothing for a banned player, whom it takes for a visitor."""
    if not banned_player_in(request.session):
        return cast("HttpResponse", LogoutView.as_view()(request))
    if request.method != "POST":
        return render(request, "account/logout.html")
    logout(request)
    messages.success(request, _("You have signed out."))
    return redirect("home")


@login_required
@require_POST
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    services.sign_out_everywhere(user=cast("User", request.user))
    logout(request)
    messages.success(request, _("You are signed out on every device."))
    return redirect("account_login")


@login_required
@never_cache
@require_safe
def device_list(request: HttpRequest) -> HttpResponse:
    UserSession.objects.create_from_request(request)
    listed = devices.devices_of(cast("User", request.user), request.session.session_key)
    return render(request, "account/devices.html", {"devices": listed})


@login_required
@require_POST
def sign_out_device(request: HttpRequest, device_id: int) -> HttpResponse:
    if session := UserSession.objects.filter(user=request.user, pk=device_id).first():
        devices.sign_out(session)
    messages.success(request, _("That device is signed out."))
    return redirect("account-devices")


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    """A new secret is shown in the answer itself: a redirect would have to store it."""
    user, secret = cast("User", request.user), None
    form = TokenForm(user, request.POST or None)
    if form.is_valid():
        try:
            refuse_if_suspended(user)
            _token, secret = tokens.create_token(owner=user, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, refusal.detail)
        else:
            form = TokenForm(user)
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "account/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    try:
        tokens.revoke_token(owner=cast("User", request.user), token_id=token_id)
    except RefusedError as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, _("The token is revoked."))
    return redirect("account-tokens")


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
@reauthentication_required(enabled=lambda request: not request.user.has_usable_password())  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        services.delete_account(user=user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    """A guest has no friends, but can block."""
    if (player := current_player(request)) is None:
        return redirect_to_login(request.get_full_path())
    return render(request, "blocked.html" if player.is_guest else "friends.html")
