"""How a player stands with the daily deal: their attempt, their streak and their calendar."""

import calendar
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts.models import User
from common.days import DAY, midnight, today
from common.language import date_text, number_text
from frontend.templatetags.formats import clock
from games.leaderboards.models import Win
from games.records.models import MILLISECOND, Game, Status
from games.tournaments.daily import attempts_at
from games.tournaments.models import Daily
from siteconfig.current import site_name


class Attempt(models.TextChoices):
    NONE = "none", gettext_lazy("Not played")
    PLAYING = "playing", gettext_lazy("Under way")
    WON = "won", pgettext_lazy("a game’s result", "Won")
    UNRANKED = "unranked", gettext_lazy("Unranked")
    """Won, but late, with help, or in some other way that keeps it off the day's board."""
    LOST = "lost", pgettext_lazy("a game’s result", "Lost")


class Streak(NamedTuple):
    current: int
    best: int


class CalendarDay(NamedTuple):
    day: date
    was_drawn: bool
    attempt: Attempt


@dataclass(frozen=True)
class DailyRecord:
    """Seen from one day. Each part costs a query, and only when it is first used."""

    player: User | None
    day: date

    @cached_property
    def game(self) -> Game | None:
        return attempts_at([self.day], self.player).first() if self.player else None

    @property
    def attempt(self) -> Attempt:
        return self._attempt(self.day, self.game.status if self.game else None)

    @property
    def is_today(self) -> bool:
        return self.day == today()

    @property
    def ends_in_ms(self) -> int:
        return max(0, (midnight(self.day + DAY) - timezone.now()) // MILLISECOND)

    @cached_property
    def streak(self) -> Streak:
        """Dailies won on consecutive days, up to this one. It lives while it can still go on."""
        runs: dict[date, int] = {}
        for day in sorted(self._days_won):
            runs[day] = runs.get(day - DAY, 0) + 1
        undecided = self.is_today and self.attempt in (Attempt.NONE, Attempt.PLAYING)
        last_day = self.day - DAY if undecided else self.day
        return Streak(runs.get(last_day, 0), max(runs.values(), default=0))

    @property
    def share_text(self) -> str | None:
        """The result, and nothing that would help the next player."""
        if self.game is None or self.attempt != Attempt.WON:
            return None
        count, days = self.game.moves, self.streak.current
        moves = ngettext("%(count)s move", "%(count)s moves", count) % {"count": number_text(count)}
        parts = [f"⏱ {clock(self.game.time_ms)}", moves]
        if self.game.undos == 0:
            parts.append(_("no undo"))
        if days > 1:
            streak = ngettext("%(count)s day", "%(count)s days", days)
            parts.append(f"🔥 {streak % {'count': number_text(days)}}")
        title = _("%(site)s daily, %(day)s") % {"site": site_name(), "day": date_text(self.day)}
        return f"♠ {title}\n{' · '.join(parts)}"

    def month(self, within: date) -> list[list[CalendarDay | None]]:
        """Weeks from Monday to Sunday, with None for the days of other months."""
        weeks = calendar.Calendar().monthdatescalendar(within.year, within.month)
        days = [day for week in weeks for day in week if day.month == within.month]
        begun = Daily.objects.filter(day__in=days, day__lte=today())
        drawn = set(begun.values_list("day", flat=True))
        statuses: dict[str, str] = {}
        if self.player is not None:
            month = (midnight(days[0]), midnight(days[-1] + DAY))  # Only for its index.
            games = attempts_at(days, self.player).filter(started_at__range=month)
            # Of two games on one day, the one that counts is written last and so remains.
            statuses = dict(games.reverse().values_list("event", "status"))
        cells = {
            day: CalendarDay(day, day in drawn, self._attempt(day, statuses.get(str(day))))
            for day in days
        }
        return [[cells.get(day) for day in week] for week in weeks]

    def _attempt(self, day: date, status: str | None) -> Attempt:
        if status == Status.WON:
            return Attempt.WON if day in self._days_won else Attempt.UNRANKED
        if status is None:
            return Attempt.NONE
        return Attempt.PLAYING if status == Status.PLAYING else Attempt.LOST

    @cached_property
    def _days_won(self) -> set[date]:
        if self.player is None:
            return set()
        days = Win.objects.filter(player=self.player).exclude(daily=None)
        return {day for day in days.values_list("daily", flat=True) if day}
