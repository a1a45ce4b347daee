from datetime import UTC, date, datetime
from itertools import count
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.db import models
from django.urls import reverse

from games.tournaments.models.terms import Terms


class Repeat(models.TextChoices):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"


_STEPS: dict[str, relativedelta] = {
    Repeat.DAILY: relativedelta(days=1),
    Repeat.WEEKLY: relativedelta(weeks=1),
    Repeat.MONTHLY: relativedelta(months=1),
}


class Series(Terms):
    """Tournaments on the same terms, again and again. The next is made when the last starts."""

    repeat = models.CharField(max_length=7, choices=Repeat)
    first_day = models.DateField()
    local_time = models.TimeField()
    zone = models.CharField(max_length=64)
    best_of = models.PositiveSmallIntegerField(help_text="A player's results that a season counts.")

    made_until = models.DateTimeField(help_text="The start of the latest tournament made.")
    stopped_at = models.DateTimeField(null=True)

    class Meta(Terms.Meta):
        verbose_name_plural = "series"

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.code])

    def start_after(self, moment: datetime) -> datetime:
        """Counted from the first day, so that the 31st comes back after a shorter month.

        A time that the clocks skip starts that much later. One that they repeat starts once.
        """
        days = (self.first_day + _STEPS[self.repeat] * nth for nth in count())
        return next(start for start in map(self.start_on, days) if start > moment)

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.local_time, ZoneInfo(self.zone)).astimezone(UTC)
