from django.urls import path

from games.learning import api as api_views
from games.learning.pages import puzzles

pages = [
    path("puzzles/", puzzles, name="puzzles"),
    *(
        path(f"puzzles/{mode}/", puzzles, {"mode": mode}, name=f"puzzles-{mode}")
        for mode in ("daily", "rush", "mistakes")
    ),
    path("puzzles/<token:puzzle_id>/", puzzles, name="puzzle"),
]

api = [
    path("puzzles/next/", api_views.next_puzzle),
    path("puzzles/daily/", api_views.daily),
    path("puzzles/progress/", api_views.progress),
    path("puzzles/mistakes/", api_views.mistakes),
    path("puzzles/rush/", api_views.rush),
    path("puzzles/rush/answer/", api_views.rush_answer),
    path("puzzles/rush/stop/", api_views.rush_stop),
    path("puzzles/<token:puzzle_id>/", api_views.puzzle),
    path("puzzles/<token:puzzle_id>/attempt/", api_views.attempt),
    path("puzzles/<token:puzzle_id>/open/", api_views.open_mistake),
]
