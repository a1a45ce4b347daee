from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import migrations
from django.db.models import Count
from django.utils import timezone

SESSION_AGE = timedelta(days=365)


def grandfather_addresses(apps: Any, schema_editor: Any) -> None:
    """Members whose one address is unconfirmed could reset their password with it, and still can."""
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for user in users.exclude(email="").filter(emailaddress=None):
        addresses.create(user=user, email=user.email.lower(), primary=True)
    with_one = users.annotate(held=Count("emailaddress")).filter(held=1).values("pk")
    model = apps.get_model("accounts", "GrandfatheredAddress")
    unconfirmed = addresses.filter(user__in=with_one, verified=False)
    model.objects.bulk_create(model(address=address) for address in unconfirmed)


def list_the_sessions(apps: Any, schema_editor: Any) -> None:
    """Or a browser that was left signed in would be missing from its member's devices."""
    members = set(apps.get_model("accounts", "User").objects.values_list("pk", flat=True))
    model = apps.get_model("usersessions", "UserSession")
    sessions = apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now())
    devices = []
    for session in sessions.iterator():
        try:
            data = signing.loads(session.session_data, salt="django.contrib.sessions.SessionStore")
        except signing.BadSignature:
            continue  # Restored under another secret key, so it signs nobody in.
        if (user_id := int(data.get("_auth_user_id", 0))) in members:
            saved_at = session.expire_date - SESSION_AGE
            devices.append(
                model(
                    user_id=user_id,
                    session_key=session.pk,
                    ip="0.0.0.0",
                    created_at=saved_at,
                    last_seen_at=saved_at,
                )
            )
    model.objects.bulk_create(devices, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_tokens_and_grandfathered_addresses"),
        ("sessions", "0001_initial"),
        ("usersessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(grandfather_addresses, migrations.RunPython.noop),
        migrations.RunPython(list_the_sessions, migrations.RunPython.noop),
    ]
