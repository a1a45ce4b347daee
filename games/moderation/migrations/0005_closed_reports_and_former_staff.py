from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def close_reports_with_their_cases(apps: Any, schema_editor: Any) -> None:
    case = apps.get_model("moderation", "Case").objects.filter(pk=OuterRef("case"))
    apps.get_model("moderation", "Report").objects.update(
        updated_at=F("created_at"), closed_at=Subquery(case.values("closed_at"))
    )


def end_staff_without_rights(apps: Any, schema_editor: Any) -> None:
    """Former moderators, whom being staff only puts beyond moderation."""
    apps.get_model("accounts", "User").objects.filter(
        is_staff=True, is_superuser=False, groups=None, user_permissions=None
    ).update(is_staff=False)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_reports_close_one_by_one")]

    operations = [
        migrations.RunPython(close_reports_with_their_cases, migrations.RunPython.noop),
        migrations.RunPython(end_staff_without_rights, migrations.RunPython.noop),
    ]
