from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0002_kind_and_due_time"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="one_running_solo_game",
        ),
        migrations.AddField(
            model_name="game",
            name="set_aside",
            field=models.BooleanField(
                default=False,
                help_text="Brought along by signing in, and waiting beside the current game.",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("kind__in", ["solo", "daily"]), ("status", "playing"), ("set_aside", False)
                ),
                fields=("player",),
                name="one_running_solo_game",
            ),
        ),
    ]
