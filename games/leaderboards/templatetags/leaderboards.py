"""Pieces of the boards for other apps' pages. Each links the stylesheet that it needs."""

from typing import Any

from babel.numbers import format_percent
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.days import today
from common.language import reading_locale
from games.clubs.models import Club
from games.leaderboards.boards import By, daily_board, deal_board, score_board
from games.leaderboards.daily import DailyRecord
from games.leaderboards.models import Measure, Period
from games.leaderboards.pages.boards import LEADERS
from games.leaderboards.pages.daily import card_context

register = template.Library()


@register.inclusion_tag("leaderboards/_daily_card.html")
def daily_card(record: DailyRecord) -> dict[str, Any]:
    return {**card_context(record), "embedded": True}


@register.inclusion_tag("leaderboards/_deal_leaders.html", takes_context=True)
def deal_leaders(context: template.Context, deal: int) -> dict[str, Any]:
    """The top of a deal's board, by time and by moves."""
    return {
        "player": context.get("player"),
        "deal": deal,
        "boards": [(by, deal_board(deal, by).top(LEADERS)) for by in By],
    }


@register.inclusion_tag("leaderboards/_club_leaders.html", takes_context=True)
def club_leaders(context: template.Context, club: Club) -> dict[str, Any]:
    """Who leads a club today and this week."""
    members = club.memberships.values("player")
    return {
        "player": context.get("player"),
        "club": club,
        "fastest": daily_board(today()).among(members).top(LEADERS),
        "busiest": score_board(Measure.WINS, Period.WEEK).among(members).top(LEADERS),
    }


@register.filter
def against_par(moves: int, par: int) -> SafeString:
    difference = (
        f"{moves - par:+}".replace("-", "−")
        if moves != par
        else pgettext("exactly as many moves as par", "par")
    )
    title = _("Par is %(par)s") % {"par": par}
    return format_html('<span class="par" title="{}">{}</span>', title, difference)


@register.filter
def percent(whole: int | None) -> str:
    return format_percent((whole or 0) / 100, locale=reading_locale())
