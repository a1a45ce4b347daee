from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "games.leaderboards"

    def ready(self) -> None:
        # Receivers run in this order, and ours count a guest's games after they have been moved.
        import_module("games.records.receivers")
        import_module("games.leaderboards.receivers")
        import_module("games.leaderboards.chores")
