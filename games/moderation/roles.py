from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

MODERATORS = "Moderators"

_PERMISSIONS = {
    "moderation": [
        *("decide", "view_case", "view_decision"),
        *("view_blockedname", "add_blockedname", "change_blockedname", "delete_blockedname"),
    ],
    "accounts": ["view_user"],
    "records": ["view_game"],
    "clubs": ["view_club"],
    "tournaments": ["view_tournament", "view_series"],
    "races": ["view_race", "view_chatmessage"],
}


def create_the_moderators_group(using: str, apps: Apps = installed_apps, **kwargs: Any) -> None:
    """After every `migrate`. What an administrator has added to the group stays."""
    try:
        apps.get_model("moderation", "Case")
    except LookupError:
        return  # Migrated only part of the way.
    group, _ = Group.objects.using(using).get_or_create(name=MODERATORS)
    for label, codenames in _PERMISSIONS.items():
        # The other apps' turns to make their permissions come after this one's.
        create_permissions(installed_apps.get_app_config(label), verbosity=0, using=using)
        permissions = Permission.objects.using(using).filter(content_type__app_label=label)
        group.permissions.add(*permissions.filter(codename__in=codenames))
