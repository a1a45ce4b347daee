"""Tournaments on other apps' pages, and their terms in words."""

from collections import Counter
from typing import Any

from django import template
from django.template.defaultfilters import pluralize

from accounts.models import User
from games.clubs.models import Club
from games.tournaments.lookups import for_a_list, latest_results
from games.tournaments.models import Repeat, Series, Terms, Tournament
from games.tournaments.seasons import Season, trophies_of

register = template.Library()

COMING_SHOWN, PAST_SHOWN, TROPHIES_SHOWN = 10, 5, 12
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


@register.inclusion_tag("tournaments/_club.html", takes_context=True)
def club_tournaments(context: template.Context, club: Club) -> dict[str, Any]:
    viewer = context.get("player") or None
    tournaments = Tournament.objects.filter(club=club)
    series = Series.objects.filter(club=club).order_by("-made_until")[:PAST_SHOWN]
    return {
        "player": viewer,
        "club": club,
        "coming": for_a_list(tournaments.not_over(), viewer).order_by("starts_at")[:COMING_SHOWN],
        "finished": latest_results(tournaments.finished(), viewer)[:PAST_SHOWN],
        "seasons": [Season.latest(each) for each in series],
        "may_organise": club.is_run_by(viewer),
    }


@register.inclusion_tag("tournaments/_trophies.html", takes_context=True)
def trophies(context: template.Context, subject: User) -> dict[str, Any]:
    won = list(trophies_of(subject, context.get("player") or None))
    counts = Counter(entry.rank for entry in won)
    return {"trophies": won[:TROPHIES_SHOWN], "counts": [(n, counts[n]) for n in (1, 2, 3)]}


@register.filter
def in_words(seconds: int) -> str:
    """In its two largest units: "2 hours", "1 minute 30 seconds"."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{pluralize(count)}")
    return " ".join(parts[:2])


@register.filter
def summary(terms: Terms) -> str:
    count = terms.deal_count
    if terms.knockout:
        return f"Knockout, up to {count} round{pluralize(count)}"
    if terms.is_rounds:
        return f"{count} round{pluralize(count)} of {in_words(terms.time_limit_s)}"
    return f"{count} deal{pluralize(count)} in {in_words(terms.duration_s)}"


@register.filter
def timetable(series: Series) -> str:
    day = series.first_day
    days: dict[str, str] = {
        Repeat.DAILY: "Every day",
        Repeat.WEEKLY: f"Every {day:%A}",
        Repeat.MONTHLY: f"On day {day.day} of each month",
    }
    return f"{days[series.repeat]} at {series.local_time:%H:%M}, {series.zone.replace('_', ' ')}"
