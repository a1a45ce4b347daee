"""The reader's language: the account's choice, the browser's, Accept-Language, or else English."""

from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import User
from accounts.players import current_player
from common.errors import ForbiddenError, MalformedError
from common.pages import View, refusals_as_error_pages

# These must answer while the database does not, and the admin is in English. A script's
# catalogue names its own language, and is the same for everyone.
ENGLISH_ONLY = ("/admin/", "/catalogues/", "/healthz", "/readyz", "/metrics")


def chosen_language(player: User | AnonymousUser | None) -> str | None:
    """Unless the site no longer has it."""
    code = getattr(player, "preferences", {}).get("language")
    return code if code in dict(settings.LANGUAGES) else None


def language_of(player: User | AnonymousUser | None, request: HttpRequest) -> str:
    return chosen_language(player) or translation.get_language_from_request(request)


def language_for_mail(recipient: User | None, request: HttpRequest | None) -> str:
    """Someone who is not signed in and asks for a mail is taken to be its recipient."""
    if code := chosen_language(recipient):
        return code
    requester = getattr(request, "user", None)
    is_their_own = requester is not None and (requester.is_anonymous or requester == recipient)
    return translation.get_language() if is_their_own else settings.LANGUAGE_CODE


def in_the_readers_language(answer: View) -> View:
    """Django's LocaleMiddleware knows only the browser, and a choice follows the account."""

    def answer_an_account(request: HttpRequest) -> HttpResponseBase:
        if code := chosen_language(request.user):
            translation.activate(code)
        return answer(request)

    # Here, so that an outage is told in the browser's language.
    answer_a_session = cast("View", convert_exception_to_response(answer_an_account))

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(ENGLISH_ONLY):
            # The server may have started this request in a context that another one left behind.
            with translation.override(settings.LANGUAGE_CODE):
                return answer(request)
        has_a_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        with translation.override(language_of(None, request)):
            response = answer_a_session(request) if has_a_session else answer(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        if "immutable" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def remember_in_the_browser(response: HttpResponseBase, code: str) -> None:
    """As `set_language` does. Reading a guest's choice from their row would cost every request."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite=settings.LANGUAGE_COOKIE_SAMESITE,  # type: ignore[arg-type]
    )


def adopt_the_browsers_choice(request: HttpRequest, user: User) -> None:
    """On signing up or in, unless the account has a choice of its own."""
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if code in dict(settings.LANGUAGES) and not chosen_language(user):
        user.refresh_from_db(fields=["preferences"])  # A guest's have just been added.
        _keep(user, code)


# Pages that were cached, or that report an outage, have no token. Browsers say where a form is
# from, and in those that do not, another site's comes without the session's cookie.
@csrf_exempt
@require_POST
@refusals_as_error_pages
def choose(request: HttpRequest) -> HttpResponse:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise ForbiddenError("csrf", _("Choose a language on this site’s own pages."))
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        raise MalformedError("malformed", _("The site does not come in that language."))
    if player := current_player(request):
        _keep(player, code)
    return set_language(request)


def _keep(player: User, code: str) -> None:
    player.preferences["language"] = code
    player.save(update_fields=["preferences"])
