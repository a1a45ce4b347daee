from django.urls import URLPattern, path

from games.analysis.api import boards, games

pages: list[URLPattern] = []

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
