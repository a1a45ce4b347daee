"""Built in: every template has these, mail and error pages too."""

from django import template

from siteconfig import current

register = template.Library()
register.simple_tag(current.site_name)
