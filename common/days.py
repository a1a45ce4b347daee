"""Days and weeks, which are UTC's for everyone. A week starts on Monday."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

DAY = timedelta(days=1)


def today() -> date:
    return timezone.now().date()


def midnight(day: date) -> datetime:
    """The moment at which that day starts."""
    return datetime.combine(day, time.min, UTC)


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY
