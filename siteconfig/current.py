"""Each process keeps the site's settings in memory, so no request reads them."""

from django.db import Error

from siteconfig.models import Site

REFRESH_S = 2

_copy: Site | None = None


def current_site() -> Site:
    """Shared between threads: change a row of your own, never this one."""
    if _copy is None:
        refresh_the_site()
    assert _copy
    return _copy


def site_name() -> str:
    """Even without the database, since the page that says so has a title too."""
    try:
        return current_site().name
    except Error:
        return Site().name


def refresh_the_site() -> None:
    """One read of one column, unless something has changed."""
    changed_at = Site.objects.values_list("changed_at", flat=True).first()
    if _copy is None or changed_at != _copy.changed_at:
        keep(Site.objects.get() if changed_at else Site())


def keep(site: Site) -> None:
    global _copy  # noqa: PLW0603
    _copy = site
