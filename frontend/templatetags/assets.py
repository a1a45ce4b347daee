import json

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from frontend import modules

register = template.Library()


@register.simple_tag(takes_context=True)
def import_map(context: template.Context) -> SafeString:
    """Once a page, before any `{% module %}`."""
    nonce = getattr(context.get("request"), "csp_nonce", None)
    if nonce is None:
        return SafeString()
    imports = json.dumps({"imports": modules.hashed_urls()}, separators=(",", ":"))
    return format_html('<script type="importmap" nonce="{}">{}</script>', nonce, mark_safe(imports))


@register.simple_tag
def module(entry: str) -> SafeString:
    """A module script. Its translations and all that it imports come in the same round trip."""
    urls = ([static(name)] for name in modules.dependencies(entry))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    script = format_html('{}<script type="module" src="{}"></script>', preloads, static(entry))
    if catalogue := modules.catalogue_url(entry, get_language()):
        return format_html('<script defer src="{}"></script>{}', catalogue, script)
    return script


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("site/icons.svg"),
        name,
    )
