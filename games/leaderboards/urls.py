from django.urls import path

from games.leaderboards.api import boards as boards_api
from games.leaderboards.pages import boards

pages = [
    path("leaderboards/", boards.leaderboards, name="leaderboards"),
    path("leaderboards/<slug:board>/", boards.scores, name="leaderboard"),
]

api = [
    path("leaderboards/deals/<int:number>/", boards_api.deal),
    path("leaderboards/<slug:board>/", boards_api.scores),
]
