from django.urls import include, path

from games.races import pages as page_views
from games.races.api import lobby, rooms

pages = [
    path("races/", page_views.lobby, name="races"),
    path("races/<token:code>/", page_views.race, name="race"),
    path("races/<token:code>/qr.svg", page_views.qr_code, name="race-qr"),
    path("races/<token:code>/overlay/", page_views.overlay, name="race-overlay"),
    path("games/<token:game_id>/ghost/", page_views.ghost, name="ghost"),
]

room = [
    path("", rooms.race),
    path("join/", rooms.join),
    path("ready/", rooms.ready),
    path("start/", rooms.start),
    path("here/", rooms.here),
    path("forfeit/", rooms.forfeit),
    path("leave/", rooms.leave),
    path("rematch/", rooms.rematch),
    path("remove/", rooms.remove),
    path("bots/", rooms.add_bot),
    path("head-start/", rooms.head_start),
    path("invite/", rooms.invite),
    path("decline/", rooms.decline),
    path("chat/", rooms.chat),
    path("chart/", rooms.chart),
    path("runs/", rooms.runs),
]

api = [
    path("races/", lobby.races),
    path("races/<token:code>/", include(room)),
    path("quick-match/", lobby.quick_match),
    path("challenges/", lobby.challenge),
    path("rivals/", lobby.rivals),
    path("games/<token:game_id>/ghost/", lobby.ghost),
]
