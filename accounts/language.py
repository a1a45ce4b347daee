"""The reader's language: the account's choice, the browser's, Accept-Language, or else English."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import User
from accounts.players import current_player

View = Callable[[HttpRequest], HttpResponseBase]

# These must answer while the database does not, and the admin is in English.
ENGLISH_ONLY = ("/admin/", "/healthz", "/readyz", "/metrics")


def chosen_language(player: User | AnonymousUser | None) -> str | None:
    """Unless the site no longer has it."""
    code = getattr(player, "preferences", {}).get("language")
    return code if code in dict(settings.LANGUAGES) else None


def language_of(player: User | AnonymousUser | None, request: HttpRequest) -> str:
    return chosen_language(player) or translation.get_language_from_request(request)


def in_the_readers_language(answer: View) -> View:
    """Django's LocaleMiddleware knows only the browser, and a choice follows the account."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(ENGLISH_ONLY):
            return answer(request)
        has_a_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        with translation.override(language_of(None, request)):
            if code := has_a_session and chosen_language(request.user):
                translation.activate(code)
            response = answer(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        if "immutable" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


# Pages that were cached, or that report an outage, have no token. Another site's form comes
# without the session's cookie, so it can change no account.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    code = request.POST.get("language")
    if code in dict(settings.LANGUAGES) and (player := current_player(request)):
        player.preferences["language"] = code
        player.save(update_fields=["preferences"])
    return set_language(request)
