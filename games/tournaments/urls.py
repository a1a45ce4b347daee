from django.urls import include, path

from games.tournaments import pages as page_views
from games.tournaments.api import series, tournaments

pages = [
    path("tournaments/", page_views.tournaments, name="tournaments"),
    path("tournaments/new/", page_views.new, name="new-tournament"),
    path("tournaments/calendar.ics", page_views.calendar, name="calendar"),
    path("tournaments/<token:code>/", page_views.tournament, name="tournament"),
    path("tournaments/<token:code>/edit/", page_views.edit, name="edit-tournament"),
    path("tournaments/<token:code>/overlay/", page_views.overlay, name="tournament-overlay"),
    path("tournaments/<token:code>/standings.csv", page_views.standings_csv, name="standings-csv"),
    path(
        "tournaments/<token:code>/calendar.ics",
        page_views.tournament_calendar,
        name="tournament-calendar",
    ),
    path("series/<token:code>/", page_views.series, name="series"),
    path("series/<token:code>/edit/", page_views.edit_series, name="edit-series"),
    path("series/<token:code>/calendar.ics", page_views.series_calendar, name="series-calendar"),
]

tournament = [
    path("", tournaments.tournament),
    path("join/", tournaments.join),
    path("leave/", tournaments.leave),
    path("next/", tournaments.next_game),
    path("remove/", tournaments.remove),
    path("watching/", tournaments.watching),
    path("cancel/", tournaments.cancel),
]

api = [
    path("tournaments/", tournaments.tournaments),
    path("tournaments/<token:code>/", include(tournament)),
    path("series/", series.new_series),
    path("series/<token:code>/", series.series),
    path("series/<token:code>/stop/", series.stop),
]
