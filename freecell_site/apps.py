from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "freecell_site"

    def ready(self) -> None:
        for module in ("freecell_site.steps", "accounts.receivers", "games.leaderboards.receivers"):
            import_module(module)
