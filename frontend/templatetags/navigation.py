from django import template
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

register = template.Library()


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


def _path(context: template.Context) -> str:
    return getattr(context.get("request"), "path", "")
