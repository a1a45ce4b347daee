from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        roles = import_module("games.moderation.roles")
        post_migrate.connect(roles.create_the_moderators_group, sender=self)


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "games.moderation.admin_site.AdminSite"
