"""Days and weeks, which are UTC's for everyone. A week starts on Monday."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

DAY = timedelta(days=1)


def today() -> date:
    return timezone.now().date()


def midnight(day: date) -> datetime:
    """The moment at which that day starts."""
    return datetime.combine(day, time.min, UTC)


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


class Period(models.TextChoices):
    TODAY = "today", "Today"
    WEEK = "week", "This week"
    ALL = "all", "All time"

    def first_day(self, day: date) -> date | None:
        """Of the period that holds `day`."""
        if self is Period.ALL:
            return None
        return day if self is Period.TODAY else monday_of(day)
