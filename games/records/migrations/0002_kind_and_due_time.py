from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import Substr


def read_labels(apps: Any, schema_editor: Any) -> None:
    for kind in ("race", "daily"):
        games = apps.get_model("records", "Game").objects.filter(event__startswith=f"{kind}:")
        games.update(kind=kind, event=Substr("event", len(kind) + 2))


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="one_running_solo_game",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_attempts",
        ),
        migrations.AddField(
            model_name="game",
            name="due_at",
            field=models.DateTimeField(
                help_text="Set from its end until `ending.finish`.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="home_over_time",
            field=models.JSONField(default=list, help_text="See `log.with_home`."),
        ),
        migrations.AddField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[("solo", "Solo"), ("daily", "Daily"), ("race", "Race")],
                default="solo",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="line_digest",
            field=models.CharField(
                blank=True,
                help_text="The same for two wins that played the same line.",
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="closes_at",
            field=models.DateTimeField(help_text="Empty without a time limit.", null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="event",
            field=models.CharField(
                blank=True, help_text="A race's code, a daily's day.", max_length=40
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="standing",
            field=models.CharField(
                choices=[
                    ("pending", "Not examined yet"),
                    ("counted", "Counted"),
                    ("held", "Held for review"),
                    ("voided", "Voided"),
                ],
                default="counted",
                max_length=7,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="started_at",
            field=models.DateTimeField(help_text="Its clock starts here."),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["deal", "player", "started_at"], name="game_attempts"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="game_due"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "won")),
                fields=["line_digest", "ended_at"],
                name="game_line",
            ),
        ),
        migrations.RunPython(read_labels),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["solo", "daily"]), ("status", "playing")),
                fields=("player",),
                name="one_running_solo_game",
            ),
        ),
    ]
