import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_digests_on_games")]

    operations = [
        migrations.RemoveConstraint("report", "one_report_a_case"),
        migrations.AddField("report", "closed_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "report",
            "updated_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="When last added to."
            ),
        ),
        migrations.AddConstraint(
            "report",
            models.UniqueConstraint(
                condition=models.Q(closed_at=None),
                fields=("case", "reporter", "category"),
                name="one_open_report",
            ),
        ),
    ]
