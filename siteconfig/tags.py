"""Built in: every template has these, mail and error pages too."""

from django import template
from django.templatetags.static import static
from django.urls import reverse

from common.language import list_text
from siteconfig import current, markdown

register = template.Library()
register.simple_tag(current.site_name)
register.simple_tag(current.site_address)
register.simple_tag(current.site_or_default, name="site_settings")
register.filter("markdown", markdown.as_html)
register.filter("markdown_line", markdown.as_line)


@register.simple_tag
def site_logo() -> str:
    site = current.site_or_default()
    return f"{reverse('logo')}?v={site.logo_version}" if site.logo else static("site/logo.svg")


@register.filter
def either(names: list[str]) -> str:
    """Joined by "or"."""
    return list_text(names, either=True)
