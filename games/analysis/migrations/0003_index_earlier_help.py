from typing import Any

from django.db import migrations

from games.analysis.matching import Cards


def index_help(apps: Any, schema_editor: Any) -> None:
    keys = apps.get_model("analysis", "AssistanceKey")
    for row in apps.get_model("analysis", "Assistance").objects.iterator():
        keys.objects.bulk_create(
            keys(assistance_id=row.pk, player_id=row.player_id, key=key)
            for key in Cards(row.deal, row.layout).stored_keys()
        )


def forget_keys(apps: Any, schema_editor: Any) -> None:
    apps.get_model("analysis", "AssistanceKey").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("analysis", "0002_assistance_keys")]

    operations = [migrations.RunPython(index_help, forget_keys)]
