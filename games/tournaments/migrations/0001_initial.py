from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_totals_as_scores")]  # It hands over the table.

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Daily",
                    fields=[
                        ("day", models.DateField(primary_key=True, serialize=False)),
                        ("deal", models.BigIntegerField()),
                    ],
                    options={"verbose_name_plural": "dailies"},
                ),
            ],
        ),
    ]
