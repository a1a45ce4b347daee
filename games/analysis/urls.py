from django.urls import path

from games.analysis import pages as page_views
from games.analysis.api import boards, games

pages = [
    path("analysis/", page_views.analysis, name="analysis"),
    path("deals/<int:number>/", page_views.deal, name="deal"),
    path("games/<token:game_id>/review/", page_views.review, name="review"),
]

api = [
    path("analysis/", boards.analysis),
    path("analysis/review/", boards.review),
    path("deals/<int:number>/facts/", boards.facts),
    path("imports/", boards.imports),
    path("imports/preview/", boards.preview),
    path("games/winnable/", games.winnable_game),
    path("games/<token:game_id>/hint/", games.hint),
    path("games/<token:game_id>/verdict/", games.verdict),
    path("games/<token:game_id>/review/", games.review),
]
