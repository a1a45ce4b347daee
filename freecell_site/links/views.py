"""What programs fetch beside a page: its picture, the icons, robots.txt and the sitemap."""

import hashlib
import threading
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps.views import sitemap as sitemap_view
from django.core.cache.backends.locmem import LocMemCache
from django.db import close_old_connections, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import resolve, reverse
from django.utils import translation
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.limits import Limit, address_of
from common.days import today
from common.pages import refusals_as_error_pages
from freecell_site.links.pictures import draw_icon, draw_preview, has_its_letters
from freecell_site.links.previews import Preview, preview_of, site_preview
from games.clubs.lookups import listed_clubs
from games.tournaments.lookups import listed
from games.tournaments.models import Daily, Series, Tournament
from siteconfig.current import current_site

DRAWINGS = Limit(
    "new preview pictures", "60/minute", gettext_lazy("Too many new preview pictures.")
)
SITEMAPS = Limit("sitemaps", "20/minute", gettext_lazy("Too many sitemaps."))
MAX_MAPPED = 1000
"""Of each kind of page."""

# Not the site's cache, from which pictures would push the counts of wrong passwords.
_drawn = LocMemCache("preview pictures", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}})
_drawing = threading.Lock()


def absolute(request: HttpRequest, path: str) -> str:
    return (
        settings.FREECELL_URL + path if settings.FREECELL_URL else request.build_absolute_uri(path)
    )


def version_of(preview: Preview, language: str) -> str:
    """It changes with the picture, and so makes chat programs fetch that again."""
    site = current_site()
    shown = (preview, site.name, language)
    return hashlib.sha256(repr(shown).encode() + site.logo).hexdigest()[:16]


@require_safe
@refusals_as_error_pages
def picture(request: HttpRequest, page: str = "") -> HttpResponseBase:
    """Of the page as it is now, so that a picture is gone as soon as its page is.

    Its address names the page's language, since a chat program sends no cookie.
    """
    language = request.GET.get("lang", "")
    if language not in dict(settings.LANGUAGES):
        language = translation.get_language()
    preview = _preview(page, language)
    version = version_of(preview, language)
    response = get_conditional_response(request, etag=f'"{version}"')
    if response is None:
        png = _drawn.get(version) or _draw(request, page, preview, version)
        response = HttpResponse(png, content_type="image/png")
    response["ETag"], response["Content-Language"] = f'"{version}"', language
    patch_cache_control(response, public=True, max_age=3600)
    return response


def _preview(page: str, language: str) -> Preview:
    with translation.override(language):
        preview = preview_of(resolve(f"/{page}/")) if page else site_preview()
    if preview is None:
        raise Http404(_("That page has no picture."))
    return preview


def _draw(request: HttpRequest, page: str, preview: Preview, version: str) -> bytes | None:
    DRAWINGS.hit(address_of(request))
    if not has_its_letters(preview):
        preview = _preview(page, settings.LANGUAGE_CODE)
    if not connection.in_atomic_block:
        close_old_connections()  # Those who wait their turn must not empty the pool.
    with _drawing:  # A link in a large chat is fetched by many at once.
        png: bytes | None = _drawn.get_or_set(
            version, lambda: draw_preview(preview, current_site())
        )
    return png


@cache_control(public=True, max_age=24 * 3600)
@require_safe
def icon(request: HttpRequest, size: int) -> HttpResponse:
    return HttpResponse(draw_icon(size, bytes(current_site().logo)), content_type="image/png")


@cache_control(public=True, max_age=3600)
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": absolute(request, reverse("sitemap"))}
    return HttpResponse(render_to_string("links/robots.txt", context), content_type="text/plain")


class PublicPages(Sitemap[str]):
    """Only what the site itself lists: a room's or an unlisted tournament's address is its key."""

    def items(self) -> list[str]:
        names = ["home", "play", "races", "daily", "tournaments", "clubs", "leaderboards"]
        names += ["analysis", "how-to-play", "learn"]
        lists: list[Any] = [
            listed(Tournament.objects.filter(cancelled_at=None), None).order_by("-starts_at"),
            listed(Series.objects.all(), None).order_by("-made_until"),
            listed_clubs(None),
            Daily.objects.filter(day__lt=today()).order_by("-day"),
        ]
        rows = (row.get_absolute_url() for rows in lists for row in rows[:MAX_MAPPED])
        return [*map(reverse, names), *rows]

    def location(self, item: str) -> str:
        return item


@require_safe
@refusals_as_error_pages
@cache_control(public=True, max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    SITEMAPS.hit(address_of(request))
    return sitemap_view(request, {"pages": PublicPages})
