"""Each process keeps the site's settings in memory, so no request reads them."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest

from siteconfig.models import Page, Site

REFRESH_S = 2

_copy: Site | None = None


def current_site() -> Site:
    """Shared between threads: change a row of your own, never this one."""
    if _copy is None:
        refresh_the_site()
    assert _copy
    return _copy


def site_or_default() -> Site:
    """For show, never for who may come in: the page that says the database is down needs it."""
    try:
        return current_site()
    except Error:
        return Site()


def site_name() -> str:
    return site_or_default().name


def site_address(request: HttpRequest | None) -> str:
    """With no slash at the end."""
    asked = request.build_absolute_uri("/").rstrip("/") if request else ""
    return settings.FREECELL_URL or asked


def refresh_the_site() -> None:
    """One read of one column, unless something has changed."""
    changed_at = Site.objects.values_list("changed_at", flat=True).first()
    if _copy is None or changed_at != _copy.changed_at:
        site = Site.objects.get() if changed_at else Site()
        site.pages = dict(Page.objects.values_list("slug", "text")) if changed_at else {}
        keep(site)


def keep(site: Site) -> None:
    global _copy  # noqa: PLW0603
    _copy = site
