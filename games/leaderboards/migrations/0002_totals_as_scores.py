from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max


def keep_totals(apps: Any, schema_editor: Any) -> None:
    """Where a crash left a player's count short, their last game is finished again."""
    careers, scores = (apps.get_model("leaderboards", name) for name in ("Career", "Score"))
    ended = apps.get_model("records", "Game").objects.exclude(status="playing")
    known = {
        pk: rest for pk, *rest in careers.objects.values_list("pk", "games_seen", "played", "won")
    }
    flags = ("player__is_active", "player__is_guest", "player__is_barred")
    players = ended.values_list("player", *flags).annotate(Count("pk"), Max("ended_at"))
    totals = []
    for pk, is_active, is_guest, is_barred, count, last_at in players:
        seen, played, won = known.get(pk, (0, 0, 0))
        row = {
            "player_id": pk,
            "listed": is_active and not is_guest and not is_barred,
            "achieved_at": last_at,
        }
        totals += [
            scores(board="played", value=played, **row),
            scores(board="won", value=won, **row),
        ]
        if seen != count:
            ended.filter(player=pk, ended_at=last_at).update(due_at=F("ended_at"))
    scores.objects.bulk_create(totals, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial"), ("records", "0002_kind_and_due_time")]

    operations = [
        migrations.RunPython(keep_totals),
        migrations.DeleteModel("Career"),
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable("Daily", "tournaments_daily")],
            state_operations=[migrations.DeleteModel("Daily")],
        ),
    ]
