from django.urls import path

from games.records import api as views
from games.records import pages as page_views

pages = [
    path("play/", page_views.play, name="play"),
    path("play/<int:deal>/", page_views.play, name="play"),
    path("games/<token:game_id>/", page_views.game, name="game"),
]

api = [
    path("deals/<int:number>/", views.deal),
    path("games/", views.games),
    path("games/offline/", views.offline_game),
    path("games/current/", views.current_game),
    path("games/<token:game_id>/", views.game),
    path("games/<token:game_id>/record/", views.record),
    path("games/<token:game_id>/moves/", views.moves),
    path("games/<token:game_id>/abandon/", views.abandon),
]
