from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.limits import Limit, address_of
from accounts.players import current_player
from common.days import today
from common.downloads import Download
from common.errors import NotFoundError
from common.pages import refusals_as_error_pages
from games.clubs.lookups import clubs_of
from games.engine import CLASSIC_DEALS
from games.leaderboards import charts
from games.leaderboards.history import History, Results
from games.leaderboards.in_order import Progress
from games.leaderboards.lookups import player_named
from games.leaderboards.queries import HistoryQuery, read_query
from games.leaderboards.statistics import Statistics
from games.leaderboards.trends import trends_of

RECENT_GAMES = 10
EXPORTS = Limit("exports", "60/5 minutes", gettext_lazy("Too many exports."))


@require_safe
def own_profile(request: HttpRequest) -> HttpResponse:
    if player := current_player(request):
        return redirect("profile", player.username)
    return render(request, "leaderboards/no_profile.html")


@require_safe
@refusals_as_error_pages
def profile(request: HttpRequest, name: str) -> HttpResponse:
    subject, viewer, day = player_named(name), current_player(request), today()
    stats = Statistics(subject)
    progress = Progress(subject) if subject == viewer else None
    dots = progress.dots if progress else {charts.Dot.WON: stats.classic_deals}
    context = {
        "player": viewer,
        "subject": subject,
        "stats": stats,
        "clubs": clubs_of(subject, viewer),
        "activity": charts.activity_calendar(
            stats.activity(charts.first_day_of_activity(day)), day
        ),
        "progress": progress,
        "dots": dots,
        "classic_won": progress.won_here if progress else len(stats.classic_deals),
        "thousands": charts.deal_map(dots),
        "rating_chart": charts.rating_chart(stats.ratings()),
        "histogram": charts.time_histogram(stats.times_ms),
        "trends": trends_of(subject),
        "page": History(subject, viewer).page(size=RECENT_GAMES),
    }
    return render(request, "leaderboards/profile.html", context)


@require_safe
@refusals_as_error_pages
def games(request: HttpRequest, name: str) -> HttpResponse:
    subject, viewer = player_named(name), current_player(request)
    query = read_query(HistoryQuery, request)
    context = {
        "player": viewer,
        "subject": subject,
        "page": History(subject, viewer).page(**query),
        "results": list(Results),
        "result": query["result"],
    }
    return render(request, "leaderboards/history.html", context)


@gzip_page
@require_safe
@refusals_as_error_pages
def games_csv(request: HttpRequest, name: str) -> Download:
    subject = player_named(name)
    EXPORTS.hit(address_of(request))
    return Download(
        History(subject, current_player(request)).csv_lines(),
        filename=f"freecell-{subject.username}.csv",
        content_type="text/csv; charset=utf-8",
    )


@require_safe
@refusals_as_error_pages
def deals(request: HttpRequest, name: str, first: int) -> HttpResponse:
    """One square of the map, with every deal's number."""
    if first not in CLASSIC_DEALS[:: charts.THOUSAND]:
        raise NotFoundError(
            "not_found", _("The map’s squares start at 1, 1001 and so on to 31001.")
        )
    subject = player_named(name)
    viewer = current_player(request)
    if subject == viewer:
        dots = Progress(subject).dots
    else:
        dots = {charts.Dot.WON: Statistics(subject).classic_deals}
    thousands = charts.deal_map(dots)
    context = {
        "player": viewer,
        "dots": dots,
        "subject": subject,
        "thousands": thousands,
        "shown": thousands[first // charts.THOUSAND],
        "deals": [
            (deal, charts.dot_of(deal, dots)) for deal in range(first, first + charts.THOUSAND)
        ],
    }
    return render(request, "leaderboards/deals.html", context)
