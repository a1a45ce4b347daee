from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.limits import Limit, address_of
from accounts.models import User
from accounts.players import current_player
from common.api import validated
from common.downloads import Download
from common.pages import refusals_as_error_pages, refusals_as_overlays
from games.clubs.models import Club
from games.tournaments import calendars, lookups
from games.tournaments.models import Phase, Series, Tournament
from games.tournaments.models.terms import runs_the_site
from games.tournaments.payloads import listed_json, series_json, tournament_json
from games.tournaments.seasons import Season
from games.tournaments.serializers import SeasonQuerySerializer, zones
from games.tournaments.services.locking import require_organiser, require_phase
from games.tournaments.standings import PAGE_SIZE, Standings
from siteconfig.current import site_name

LISTED, FINISHED_LISTED = 60, 10
DOWNLOADS = Limit(
    "tournament downloads", "60/minute", gettext_lazy("Too many tournament downloads.")
)

_OFFERED = {
    "windows": [60 * minutes for minutes in (10, 20, 30, 45, 60, 120, 240, 720)]
    + [24 * 3600 * days for days in (1, 2, 3, 7, 14, 31)],
    "time_limits": [60 * minutes for minutes in (1, 2, 3, 5, 7, 10, 15, 20, 30, 60)],
    "breaks": [10, 20, 30, 60, 120, 300],
    "delays": [15, 30, 60, 120],
}
"""The form's lengths of time, in seconds."""


@never_cache
@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    shown = list(lookups.whats_on(viewer)[:LISTED])
    finished = lookups.listed(Tournament.objects.finished(), viewer)
    series = lookups.listed(Series.objects.filter(stopped_at=None), viewer)
    context = {
        "running": [each for each in shown if each.round],
        "scheduled": [each for each in shown if not each.round],
        "finished": lookups.latest_results(finished, viewer)[:FINISHED_LISTED],
        "series": series.select_related("club").order_by("made_until")[:LISTED],
    }
    return render(request, "tournaments/list.html", context)


@gzip_page
@never_cache
@require_safe
@refusals_as_error_pages
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    viewer = current_player(request)
    found = lookups.visible_tournament(code, viewer)
    context = {"player": viewer, "tournament": found, "shown": tournament_json(found, viewer, 1)}
    return render(request, "tournaments/tournament.html", context)


@gzip_page
@never_cache
@require_safe
@refusals_as_overlays
def overlay(request: HttpRequest, code: str) -> HttpResponse:
    """For streaming software: the tournament as a visitor sees it, whoever asks."""
    found = lookups.visible_tournament(code, None)
    shown = {**tournament_json(found, None, 1), "shown_name": found.shown_name}
    return render(request, "overlay.html", {"entry": "tournaments/overlay-page.js", "shown": shown})


@never_cache
@require_safe
@refusals_as_error_pages
def series(request: HttpRequest, code: str) -> HttpResponse:
    viewer = current_player(request)
    found = lookups.visible_series(code, viewer)
    day = validated(SeasonQuerySerializer, request.GET).get("season")
    season = Season.holding(found, day) if day else Season.latest(found)
    page = Paginator(season.table, PAGE_SIZE).get_page(request.GET.get("page"))
    feed = reverse("series-calendar", args=[code])
    if viewer and found.club and found.club.is_private:
        feed += f"?key={calendars.key_for(found, viewer)}"
    context = {
        "series": found,
        "season": season,
        "seasons": Season.every(found),
        "page": page,
        "own_elsewhere": [r for r in season.table if r.player == viewer and r not in page],
        "coming": lookups.for_a_list(found.tournaments.not_over(), viewer).order_by("starts_at"),
        "finished": lookups.latest_results(season.tournaments, viewer),
        "may_organise": found.is_run_by(viewer) and not found.stopped_at,
        "feed": request.build_absolute_uri(feed),
    }
    return render(request, "tournaments/series.html", context)


@login_required
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    player = cast("User", request.user)
    own_clubs = Club.objects.filter(memberships__player=player).order_by("name")
    context = {
        "clubs": [club for club in own_clubs if club.is_run_by(player)],
        "may_be_official": runs_the_site(player),
    }
    return _form(request, context)


@login_required
@require_safe
@refusals_as_error_pages
def edit(request: HttpRequest, code: str) -> HttpResponse:
    player = cast("User", request.user)
    require_organiser(found := lookups.visible_tournament(code, player), player)
    require_phase(found, Phase.SCHEDULED)
    return _form(request, {"editing": found, "stored": listed_json(found)})


@login_required
@require_safe
@refusals_as_error_pages
def edit_series(request: HttpRequest, code: str) -> HttpResponse:
    player = cast("User", request.user)
    require_organiser(found := lookups.visible_series(code, player), player)
    return _form(request, {"editing": found, "stored": series_json(found)})


@gzip_page
@require_safe
@refusals_as_error_pages
def standings_csv(request: HttpRequest, code: str) -> Download:
    found = lookups.visible_tournament(code, current_player(request))
    DOWNLOADS.hit(address_of(request))
    return Download(
        Standings(found).csv_lines(),
        filename=f"tournament-{found.code}.csv",
        content_type="text/csv; charset=utf-8",
    )


@require_safe
@refusals_as_error_pages
def calendar(request: HttpRequest) -> HttpResponse:
    """Of all that is public."""
    series = lookups.listed(Series.objects.filter(stopped_at=None), None)
    tournaments = lookups.listed(Tournament.objects.all(), None)
    name = _("%(site)s tournaments") % {"site": site_name()}
    return _feed(request, name, tournaments, list(series[:LISTED]))


@require_safe
@refusals_as_error_pages
def tournament_calendar(request: HttpRequest, code: str) -> HttpResponse:
    found = lookups.visible_tournament(code, current_player(request))
    return _feed(request, found.shown_name, Tournament.objects.filter(pk=found.pk), [])


@require_safe
@refusals_as_error_pages
def series_calendar(request: HttpRequest, code: str) -> HttpResponse:
    viewer = current_player(request) or calendars.holder_of(request.GET.get("key", ""), code)
    found = lookups.visible_series(code, viewer)
    return _feed(request, found.shown_name, found.tournaments.all(), [found])


def _form(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(
        request, "tournaments/form.html", {"zones": zones().values(), **_OFFERED, **context}
    )


def _feed(request: HttpRequest, name: str, tournaments: Any, series: list[Series]) -> HttpResponse:
    DOWNLOADS.hit(address_of(request))
    recent = tournaments.filter(starts_at__gt=timezone.now() - calendars.KEPT)
    shown = recent.select_related("series").order_by("-starts_at")[: calendars.MAX_EVENTS]
    text = calendars.feed(name, shown, series, request.build_absolute_uri)
    return HttpResponse(text, content_type="text/calendar; charset=utf-8")
