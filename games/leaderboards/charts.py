"""The geometry of the profile's charts. Templates turn it into SVG.

Positions are percentages where a chart stretches with the page, so that its text keeps its size.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db import models
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import ngettext, pgettext_lazy

from common.days import DAY, monday_of
from common.language import date_text, number_text, reading_locale
from games.engine import CLASSIC_DEALS, IMPOSSIBLE_XP_DEALS

WEEKS = 53
SQUARE = 18
THOUSAND, ACROSS = 1000, 40
BARS = 16


class Label(NamedTuple):
    at: float
    text: str


class ActivityCalendar(NamedTuple):
    squares: SafeString
    """A rectangle for each day with games. A template is slow over so many."""
    months: list[Label]
    weekdays: list[Label]
    last_week_height: int
    games: int
    days: int


def first_day_of_activity(last_day: date) -> date:
    return monday_of(last_day) - (WEEKS - 1) * 7 * DAY


def activity_calendar(games_by_day: Mapping[date, int], last_day: date) -> ActivityCalendar:
    """A column for each week of the past year, shaded against the player's own busiest day."""
    first_day = first_day_of_activity(last_day)
    busiest = max(games_by_day.values(), default=1)
    squares = []
    for day, games in sorted(games_by_day.items()):
        week, weekday = divmod((day - first_day).days, 7)
        level = math.ceil(4 * math.sqrt(games / busiest))
        words = ngettext("%(day)s: %(count)s game", "%(day)s: %(count)s games", games)
        caption = escape(words % {"day": date_text(day), "count": number_text(games)})
        place = f'x="{week * SQUARE}" y="{weekday * SQUARE}" width="15" height="15" rx="3.5"'
        squares.append(f'<rect {place} class="level-{level}"><title>{caption}</title></rect>')
    mondays = (first_day + week * 7 * DAY for week in range(WEEKS - 1))
    months = [
        Label(week * SQUARE, date_text(day, "MMM"))
        for week, day in enumerate(mondays)
        if day.day <= 7
    ]
    names = reading_locale().days["stand-alone"]["abbreviated"]
    weekdays = [Label(day * SQUARE, names[day]) for day in range(0, 7, 2)]
    last_week_height = (last_day.weekday() + 1) * SQUARE
    markup = SafeString("".join(squares))  # The captions are escaped, and the rest is numbers.
    return ActivityCalendar(
        markup, months, weekdays, last_week_height, sum(games_by_day.values()), len(games_by_day)
    )


class Dot(models.TextChoices):
    """Others see only `WON` and `IMPOSSIBLE` on a player's map."""

    WON = "won", pgettext_lazy("a deal on the map", "won")
    OFFLINE = "offline", pgettext_lazy("a deal on the map", "won offline")
    UNRANKED = "unranked", pgettext_lazy("a deal on the map", "won, but not ranked")
    ELSEWHERE = "elsewhere", pgettext_lazy("a deal on the map", "won elsewhere")
    IMPOSSIBLE = "impossible", pgettext_lazy("a deal on the map", "impossible")


Dots = Mapping[Dot, Collection[int]]


def dot_of(deal: int, dots: Dots) -> Dot | None:
    if deal in IMPOSSIBLE_XP_DEALS:
        return Dot.IMPOSSIBLE
    return next((dot for dot, deals in dots.items() if deal in deals), None)


class Thousand(NamedTuple):
    first: int
    last: int
    won: int
    """On this site."""
    elsewhere: int
    paths: list[tuple[Dot, str]]
    """A stroke through each run of such deals, on a grid of 40 by 25."""

    @property
    def is_sparse(self) -> bool:
        return self.won + self.elsewhere < ACROSS


def deal_map(dots: Dots) -> list[Thousand]:
    strokes = {dot: _strokes(deals) for dot, deals in dots.items()}
    counts = Counter(
        ((deal - 1) // THOUSAND, dot is Dot.ELSEWHERE) for dot in dots for deal in dots[dot]
    )
    return [
        Thousand(
            first,
            first + THOUSAND - 1,
            counts[index, False],
            counts[index, True],
            [(dot, "".join(runs[index])) for dot, runs in strokes.items() if index in runs],
        )
        for index, first in enumerate(CLASSIC_DEALS[::THOUSAND])
    ]


def _strokes(deals: Collection[int]) -> dict[int, list[str]]:
    """By thousand."""
    runs: dict[int, list[str]] = defaultdict(list)
    length = 0
    for deal in sorted(deals):
        thousand, offset = divmod(deal - 1, THOUSAND)
        row, column = divmod(offset, ACROSS)
        length += 1
        if column == ACROSS - 1 or deal + 1 not in deals:
            runs[thousand].append(f"M{column + 1 - length} {row}h{length}")
            length = 0
    return runs


class Bar(NamedTuple):
    x: float
    y: float
    height: float
    caption: str
    holds_median: bool


class Histogram(NamedTuple):
    bars: list[Bar]
    labels: list[Label]


def time_histogram(times_ms: Sequence[int]) -> Histogram | None:
    """The last bar takes all slower wins, so that one game left overnight flattens nothing."""
    if not times_ms:
        return None
    seconds = sorted(time_ms // 1000 for time_ms in times_ms)
    widths = (5, 15, 30, 60, 120, 300, 900)
    needed = seconds[(len(seconds) - 1) * 9 // 10] / (BARS - 1)
    width = widths[min(bisect_right(widths, needed), len(widths) - 1)]
    counts = Counter(min(second // width, BARS - 1) for second in seconds)
    median = min(seconds[(len(seconds) - 1) // 2] // width, BARS - 1)
    bars = []
    for index, wins in sorted(counts.items()):
        height = round(max(2, 100 * wins / max(counts.values())), 1)
        caption = _bar_caption(index, width, wins)
        bars.append(
            Bar(100 * index / BARS, round(100 - height, 1), height, caption, index == median)
        )
    labels = [Label(100 * index / BARS, _minutes(index * width)) for index in range(0, BARS, 4)]
    return Histogram(bars, labels)


def _bar_caption(index: int, width: int, wins: int) -> str:
    if index == BARS - 1:
        words = ngettext("%(low)s or more: %(count)s win", "%(low)s or more: %(count)s wins", wins)
    else:
        # Translators: Two times, such as 1:30 and 2:00.
        words = ngettext(
            "%(low)s to %(high)s: %(count)s win", "%(low)s to %(high)s: %(count)s wins", wins
        )
    low, high = _minutes(index * width), _minutes((index + 1) * width)
    return words % {"low": low, "high": high, "count": number_text(wins)}


class RatingChart(NamedTuple):
    points: str
    last_y: float
    levels: list[Label]
    since: datetime
    races: int
    peak: int


def rating_chart(ratings: Sequence[tuple[datetime, int]]) -> RatingChart | None:
    """Evenly spaced, from the rating before the first of these races to that after the last."""
    if len(ratings) < 2:
        return None
    values = [rating for _, rating in ratings]
    spread = max(values) - min(values)
    step = next((step for step in (10, 25, 50, 100, 250) if spread <= 4 * step), 500)
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def y(rating: int) -> float:
        return round(100 * (high - rating) / (high - low), 1)

    races = len(values) - 1
    points = " ".join(f"{100 * race / races:.1f},{y(value)}" for race, value in enumerate(values))
    levels = [Label(y(level), str(level)) for level in range(low, high + 1, step)]
    return RatingChart(points, y(values[-1]), levels, ratings[0][0], races, max(values))


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
