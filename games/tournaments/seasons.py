"""What finished tournaments add up to: a series' season tables, and a player's trophies."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.language import date_text, reading_locale
from games.tournaments import scoring
from games.tournaments.lookups import openable
from games.tournaments.models import Entry, Repeat, Series, Tournament, Visibility

_MONTHS: dict[str, int] = {Repeat.DAILY: 1, Repeat.WEEKLY: 3, Repeat.MONTHLY: 12}


class SeasonRow(NamedTuple):
    rank: int
    player: User
    points: int
    firsts: int
    played: int
    """Tournaments in which they scored, of which the best `Series.best_of` count."""


@dataclass(frozen=True)
class Season:
    """A calendar month, quarter or year in the series' own zone."""

    series: Series
    first_day: date

    @classmethod
    def holding(cls, series: Series, day: date) -> Self:
        month = day.month - (day.month - 1) % _MONTHS[series.repeat]
        return cls(series, date(day.year, month, 1))

    @classmethod
    def latest(cls, series: Series) -> Self:
        """That of the last tournament to finish, so that a new season does not open blank."""
        last = series.tournaments.finished().order_by("starts_at").last()
        moment = last.starts_at if last else max(timezone.now(), series.start_on(series.first_day))
        return cls.holding(series, moment.astimezone(ZoneInfo(series.zone)).date())

    @classmethod
    def every(cls, series: Series) -> list[Self]:
        """Those with a result, newest first."""
        months = series.tournaments.finished().datetimes(
            "starts_at", "month", "DESC", ZoneInfo(series.zone)
        )
        return list(dict.fromkeys(cls.holding(series, month.date()) for month in months))

    @property
    def last_day(self) -> date:
        return self.first_day + relativedelta(months=_MONTHS[self.series.repeat], days=-1)

    @property
    def name(self) -> str:
        first, last = self.first_day, self.last_day
        if self.series.repeat == Repeat.MONTHLY:
            return str(first.year)
        if first.month == last.month:
            return date_text(first, "yMMMM")
        months = reading_locale().months["stand-alone"]["wide"]
        values = {"first": months[first.month], "last": months[last.month], "year": last.year}
        # Translators: a season of three months, like "January to March 2027".
        return _("%(first)s to %(last)s %(year)s") % values

    @property
    def tournaments(self) -> QuerySet[Tournament]:
        zone = ZoneInfo(self.series.zone)
        span = (
            datetime.combine(self.first_day, time.min, zone),
            datetime.combine(self.last_day, time.max, zone),
        )
        return self.series.tournaments.finished().filter(starts_at__range=span)

    @cached_property
    def table(self) -> list[SeasonRow]:
        """Most points, then most first places."""
        scores, firsts = defaultdict[int, list[int]](list), defaultdict[int, int](int)
        entries = Entry.objects.filter(tournament__in=self.tournaments, season_points__gt=0)
        for player, points, rank in entries.values_list("player", "season_points", "rank"):
            scores[player].append(points)
            firsts[player] += rank == 1
        best = {pk: sum(sorted(each)[-self.series.best_of :]) for pk, each in scores.items()}
        ranks = scoring.ranks({pk: (-best[pk], -firsts[pk]) for pk in best})
        players = User.objects.only("username", "nickname", "is_guest", "deleted_at").in_bulk(best)
        return [
            SeasonRow(ranks[pk], players[pk], best[pk], firsts[pk], len(scores[pk]))
            for pk in sorted(ranks, key=lambda pk: (ranks[pk], pk))
        ]


def trophies_of(player: User, viewer: User | None) -> QuerySet[Entry]:
    """Places on a podium, newest first, in tournaments that the viewer could find.

    It takes a rival, and a point or a win.
    """
    entries = Entry.objects.filter(tournament=OuterRef("pk"))
    is_known = ~Q(visibility=Visibility.LINK)
    if viewer:
        is_known |= Q(organiser=viewer) | Q(Exists(entries.filter(player=viewer)))
    has_rival = Exists(entries.filter(played__gt=0, rank__isnull=False).exclude(player=player))
    shown = Tournament.objects.filter(openable(viewer), is_known, has_rival)
    podiums = player.tournament_entries.filter(rank__lte=3, season_points__gt=0)
    return (
        podiums.filter(Exists(shown.filter(pk=OuterRef("tournament"))))
        .select_related("tournament")
        .defer("stored_results")
        .order_by("-tournament__finished_at")
    )
