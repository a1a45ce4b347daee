from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "freecell_site"

    def ready(self) -> None:
        import_module("freecell_site.housekeeping")
