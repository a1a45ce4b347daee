"""Built in: numbers, dates and times as the reader writes them."""

from datetime import date, datetime

from django import template
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from common import language

register = template.Library()
register.filter("number", language.number_text)
register.filter("date_text", language.date_text)


@register.filter
def clock(milliseconds: int | None) -> str:
    """A result's time, to the tenth of a second: 1:07.4, or 1:02:07.4."""
    if milliseconds is None:
        return "–"
    seconds, tenths = divmod(milliseconds // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    head = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{head}:{seconds:02}{get_format('DECIMAL_SEPARATOR')}{tenths}"


@register.filter
def place(rank: int) -> str:
    """1st, 12th, 23rd."""
    forms = {
        "one": pgettext("a place, as 1st", "%(place)sst"),
        "two": pgettext("a place, as 2nd", "%(place)snd"),
        "few": pgettext("a place, as 3rd", "%(place)srd"),
    }
    usual = pgettext("a place, as 4th", "%(place)sth")
    form = forms.get(language.reading_locale().ordinal_form(rank), usual)
    return form % {"place": language.number_text(rank)}


@register.filter
def day(when: date, skeleton: str = "yMMMd") -> SafeString:
    """site/times.js rewrites it for the reader's region, and an instant for their zone."""
    text = language.date_text(when, skeleton)
    element = '<time datetime="{}" data-parts="{}">{}</time>'
    return format_html(element, when.isoformat(), skeleton, text)


@register.filter
def moment(when: datetime) -> SafeString:
    """As `day`, with the time of day and the zone's name."""
    text = language.moment_text(when)
    return format_html('<time datetime="{}">{}</time>', when.isoformat(), text)
