from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_ratings(apps: Any, schema_editor: Any) -> None:
    theirs = apps.get_model("races", "Rating").objects.filter(player=OuterRef("player"))
    board = apps.get_model("leaderboards", "Score").objects.filter(board="rating")
    board.update(value=Subquery(theirs.values("shown")))


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0002_totals_as_scores"),
        ("races", "0005_ratings_on_elos_scale"),
    ]

    operations = [migrations.RunPython(copy_ratings)]
