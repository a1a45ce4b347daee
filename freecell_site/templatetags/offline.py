from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from accounts.tickets import ticket_for

register = template.Library()
register.filter("ticket", ticket_for)


@register.simple_tag
def worker_address() -> str:
    """None while debugging, when files keep their names as they change."""
    return "" if settings.DEBUG else reverse("worker", query={"language": get_language()})
