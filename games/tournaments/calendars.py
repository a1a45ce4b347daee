"""iCalendar feeds. A calendar program sends no cookie, so a private club's feed takes a key."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

import icalendar
from django.core import signing
from django.utils import timezone

from accounts.models import User
from games.tournaments.models import Series, Terms, Tournament

KEPT = timedelta(days=31)
"""How long a feed goes on listing a tournament that has started."""
MAX_EVENTS = 200
STARTS_AHEAD = 8
"""A series has only its next tournament made. The feed foretells this many more."""
REMINDER = timedelta(minutes=5)


def key_for(series: Series, viewer: User) -> str:
    return signing.Signer(salt=f"calendar {series.code}").sign(str(viewer.pk))


def holder_of(key: str, code: str) -> User | None:
    try:
        pk = signing.Signer(salt=f"calendar {code}").unsign(key)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=pk, is_active=True).first()


def feed(
    name: str,
    tournaments: Iterable[Tournament],
    series: Iterable[Series],
    address_of: Callable[[str], str],
) -> bytes:
    calendar = icalendar.Calendar()
    for key, value in {"prodid": "-//FreeCell//EN", "version": "2.0", "x-wr-calname": name}.items():
        calendar.add(key, value)
    for tournament in tournaments:
        event = _event(tournament, tournament.starts_at, address_of(tournament.get_absolute_url()))
        event.add("status", "CANCELLED" if tournament.cancelled_at else "CONFIRMED")
        calendar.add_component(event)
    for each in series:
        starts_at = max(each.made_until, timezone.now())
        for _ in range(0 if each.stopped_at else STARTS_AHEAD):
            starts_at = each.start_after(starts_at)
            calendar.add_component(_event(each, starts_at, address_of(each.get_absolute_url())))
    return bytes(calendar.to_ical())


def _event(terms: Terms, starts_at: datetime, address: str) -> icalendar.Event:
    """A foretold start keeps its identity when its tournament is made."""
    series = terms.series if isinstance(terms, Tournament) else terms
    event, alarm = icalendar.Event(), icalendar.Alarm()
    event.add("uid", f"{series.code}-{starts_at:%Y%m%dT%H%M}" if series else terms.code)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("dtend", starts_at + timedelta(seconds=terms.duration_s))
    event.add("summary", terms.shown_name)
    event.add("description", f"{terms.shown_description}\n\n{address}".strip())
    event.add("url", address)
    event.add("transp", "TRANSPARENT")
    for key, value in {
        "action": "DISPLAY",
        "description": terms.shown_name,
        "trigger": -REMINDER,
    }.items():
        alarm.add(key, value)
    event.add_component(alarm)
    return event
