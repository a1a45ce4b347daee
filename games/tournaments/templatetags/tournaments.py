"""Tournaments on other apps' pages, and their terms in words."""

from collections import Counter
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from accounts.models import User
from common.language import reading_locale
from games.clubs.models import Club
from games.tournaments.lookups import for_a_list, latest_results
from games.tournaments.models import Repeat, Series, Terms, Tournament
from games.tournaments.seasons import Season, trophies_of

register = template.Library()

COMING_SHOWN, PAST_SHOWN, TROPHIES_SHOWN = 10, 5, 12
_UNITS = (
    (ngettext_lazy("%(count)s day", "%(count)s days", "count"), 86400),
    (ngettext_lazy("%(count)s hour", "%(count)s hours", "count"), 3600),
    (ngettext_lazy("%(count)s minute", "%(count)s minutes", "count"), 60),
    (ngettext_lazy("%(count)s second", "%(count)s seconds", "count"), 1),
)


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


@register.simple_tag
def linked_name(who: User) -> str:
    """_player.html as a value, for a place in a sentence."""
    return render_to_string("tournaments/_player.html", {"who": who})


@register.filter
def in_words(seconds: int) -> str:
    """In its two largest units: "2 hours", "1 minute 30 seconds"."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(unit % {"count": count})
    return " ".join(parts[:2])


@register.filter
def summary(terms: Terms) -> str:
    count, seconds = terms.deal_count, terms.time_limit_s if terms.is_rounds else terms.duration_s
    if terms.knockout:
        text = ngettext(
            "Knockout, up to %(count)s round", "Knockout, up to %(count)s rounds", count
        )
    elif terms.is_rounds:
        # Translators: time is each round's length, like "5 minutes".
        text = ngettext("%(count)s round of %(time)s", "%(count)s rounds of %(time)s", count)
    else:
        # Translators: time is like "2 hours" or "7 days", and cannot be inflected.
        text = ngettext("%(count)s deal in %(time)s", "%(count)s deals in %(time)s", count)
    return text % {"count": count, "time": in_words(seconds)}


@register.filter
def timetable(series: Series) -> str:
    texts: dict[str, str] = {
        # Translators: like "at 19:00, Europe/Berlin".
        Repeat.DAILY: _("Every day at %(time)s, %(zone)s"),
        Repeat.WEEKLY: _("Every %(weekday)s at %(time)s, %(zone)s"),
        Repeat.MONTHLY: _("On day %(day)s of each month at %(time)s, %(zone)s"),
    }
    return texts[series.repeat] % {
        "weekday": reading_locale().days["format"]["wide"][series.first_day.weekday()],
        "day": series.first_day.day,
        "time": series.local_time.isoformat("minutes"),
        "zone": series.zone.replace("_", " "),
    }
