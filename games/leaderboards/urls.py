from django.urls import path, register_converter

from games.leaderboards.api import boards as boards_api
from games.leaderboards.api import daily as daily_api
from games.leaderboards.api import in_order as in_order_api
from games.leaderboards.api import players as players_api
from games.leaderboards.api import rush as rush_api
from games.leaderboards.lookups import DayConverter
from games.leaderboards.pages import boards, daily, in_order, players

register_converter(DayConverter, "day")

pages = [
    path("leaderboards/", boards.leaderboards, name="leaderboards"),
    path("leaderboards/<slug:board>/", boards.scores, name="leaderboard"),
    path("daily/", daily.daily, name="daily"),
    path("daily/<day:day>/", daily.daily, name="daily"),
    path("daily/play/", daily.play_daily, name="play-daily"),
    path("in-order/", in_order.in_order, name="in-order"),
    path("profile/", players.own_profile, name="own-profile"),
    path("players/<str:name>/", players.profile, name="profile"),
    path("players/<str:name>/games/", players.games, name="history"),
    path("players/<str:name>/games.csv", players.games_csv, name="history-csv"),
    path("players/<str:name>/deals/<int:first>/", players.deals, name="deal-map"),
]

api = [
    path("leaderboards/deals/<int:number>/", boards_api.deal),
    path("leaderboards/daily/<day:day>/", daily_api.board),
    path("leaderboards/rush/", rush_api.board),
    path("leaderboards/<slug:board>/", boards_api.scores),
    path("games/<token:game_id>/standing/", boards_api.standing),
    path("daily/", daily_api.todays),
    path("daily/<day:day>/", daily_api.of_day),
    path("in-order/", in_order_api.progress),
    path("in-order/elsewhere/", in_order_api.elsewhere),
    path("in-order/skipped/<int:number>/", in_order_api.skipped),
    path("players/<str:name>/", players_api.statistics),
    path("players/<str:name>/games/", players_api.games),
]
