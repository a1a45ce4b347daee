from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

register = template.Library()

ENGLISH = {"code": "en", "name": "English", "is_reviewed": True}


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url: str, label: str, *also: str) -> SafeString:
    """It is marked as current under its own address, and under those in `also`."""
    current = "page" if _path(context).startswith((url, *also)) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def return_here(context: template.Context) -> str:
    """A query that brings someone back to this page after signing in, such as to a race room."""
    path = _path(context)
    if path in ("", "/") or path.startswith("/accounts/"):
        return ""
    return "?" + urlencode({"next": path})


@register.inclusion_tag("site/_languages.html", takes_context=True)
def language_picker(context: template.Context) -> dict[str, Any]:
    request = None if context.get("is_offline_copy") else context.get("request")
    return {
        "languages": [ENGLISH, *settings.TRANSLATIONS.values()],
        "next": request.get_full_path() if request and request.method == "GET" else "/",
    }


def _path(context: template.Context) -> str:
    return getattr(context.get("request"), "path", "")
