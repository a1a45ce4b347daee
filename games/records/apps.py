from importlib import import_module

from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        import_module("games.records.receivers")
