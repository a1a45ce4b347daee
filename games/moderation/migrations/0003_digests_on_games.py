from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone


def keep_digests(apps: Any, schema_editor: Any) -> None:
    """A recent win that a crash kept from the rules is examined now."""
    games, lines = (
        apps.get_model("records", "Game").objects,
        apps.get_model("moderation", "Line").objects,
    )
    digest = Subquery(lines.filter(game=OuterRef("pk")).values("digest"))
    games.filter(pk__in=lines.values("game")).update(line_digest=digest)
    if settings.FREECELL_FAIR_PLAY:
        recent = games.filter(started_at__gte=timezone.now() - timedelta(hours=3), status="won")
        recent.filter(line_digest="", standing="counted").update(
            standing="pending", due_at=F("ended_at")
        )


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_starting_block_list"),
        ("records", "0002_kind_and_due_time"),
    ]

    operations = [migrations.RunPython(keep_digests), migrations.DeleteModel("Line")]
