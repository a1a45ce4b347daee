from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        import_module("games.moderation.receivers")
