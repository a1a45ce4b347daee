"""What a browser needs to install the site and to open it without the server."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from common.pages import View
from freecell_site.links.views import icon
from frontend import modules
from siteconfig.current import current_site

PAGES = {
    "table": "game/play.html",
    "lessons": "learn/page.html",
    "guide": "how_to_play.html",
    "unreachable": "offline/unreachable.html",
}
ICON_SIZES = (192, 512)
FELT = "#0f3d30"


@cache_control(no_cache=True)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    site = current_site()
    icons = [
        {
            "src": reverse(f"icon-{size}", query={"v": site.logo_version}),
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in ICON_SIZES
    ]
    shortcuts = {"daily": _("Daily deal"), "races": _("Race a friend"), "learn": _("Lessons")}
    description = {
        "id": "/",
        "name": site.name,
        "short_name": site.name,
        "description": _("Play FreeCell anywhere, with or without a connection."),
        "lang": translation.get_language(),
        "start_url": reverse("play"),
        "scope": "/",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(page)} for page, name in shortcuts.items()],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@gzip_page
@cache_control(no_cache=True)
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """offline/worker.js and what it is to keep. A browser installs it again whenever it differs."""
    query = {"language": _language(request), "release": _release()}
    copy = {
        "name": "freecell {release} {language}".format_map(query),
        "pages": {name: reverse("offline-copy", args=[name], query=query) for name in PAGES},
        "scripts": list(map(static, modules.dependencies("game/page.js", lazy_ones_too=True))),
    }
    source = f"self.COPY = {json.dumps(copy)};\n{modules.source('offline/worker.js')}"
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@gzip_page
@never_cache
@require_safe
def copy(request: HttpRequest, name: str) -> HttpResponse:
    """A page with nothing of any player in it, whoever asks."""
    # During an upgrade two releases answer, and a worker must not mix their files.
    if name not in PAGES or request.GET.get("release") != _release():
        raise Http404
    request.user = AnonymousUser()
    nobody = dict.fromkeys(("player", "banned_player", "lacks_an_address", "messages"))
    with translation.override(_language(request)):
        return render(request, PAGES[name], {**nobody, "is_offline_copy": True, "opening": {}})


def never_cache_a_players_pages(answer: View) -> View:
    """Middleware. Or Back would show them to the next person, after they have signed out."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = answer(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def _language(request: HttpRequest) -> str:
    code = request.GET.get("language", "")
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def _release() -> str:
    site = current_site()
    own = (site.name, site.logo_version, site.announcement, site.allows_guests)
    return hashlib.sha256(repr((_files_digest(), own)).encode()).hexdigest()[:12]


@cache
def _files_digest() -> str:
    templates = sorted((modules.ROOT.parent / "templates").rglob("*.html"))
    parts = [
        staticfiles_storage.manifest_hash,  # type: ignore[attr-defined]
        *(language.digest for language in settings.TRANSLATIONS.values()),
        *(template.read_bytes() for template in templates),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


pages = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("sw.js", worker, name="worker"),
    path("offline/<slug:name>/", copy, name="offline-copy"),
    *(path(f"icon-{size}.png", icon, {"size": size}, name=f"icon-{size}") for size in ICON_SIZES),
]
