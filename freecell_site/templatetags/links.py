from typing import Any

from django import template
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import get_language

from freecell_site.links.pictures import HEIGHT, WIDTH
from freecell_site.links.previews import preview_of, site_preview
from freecell_site.links.views import absolute, version_of
from siteconfig.current import site_name

register = template.Library()


@register.inclusion_tag("links/_tags.html", takes_context=True)
def link_tags(context: template.Context) -> dict[str, Any]:
    """The page's description, canonical address and Open Graph tags."""
    request = context.get("request")
    if request is None:
        return {"preview": site_preview()}
    own = preview_of(request.resolver_match)
    picture = reverse("picture", args=[request.path_info.strip("/")] if own else [])
    preview = own or site_preview()
    language = get_language()
    picture += f"?v={version_of(preview, language)}&lang={language}"
    address = absolute(request, preview.address or escape_uri_path(request.path))
    return {
        "preview": preview,
        "site_name": site_name(),
        # Some of those hold a key, and an invitation is no use without its query.
        "address": "" if request.path.startswith("/accounts/") else address,
        "picture": absolute(request, picture),
        "width": WIDTH,
        "height": HEIGHT,
    }
