from importlib import import_module

from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "games.analysis"

    def ready(self) -> None:
        import_module("games.analysis.receivers")
        import_module("games.analysis.chores")
