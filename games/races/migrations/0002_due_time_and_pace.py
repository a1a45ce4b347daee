import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="pace",
            field=models.JSONField(
                default=list, help_text="A pacer's `home_over_time`, to the limit."
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="due_at",
            field=models.DateTimeField(help_text="See `services.deadlines`.", null=True),
        ),
        migrations.AlterField(
            model_name="race",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="hosted_races",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="race_due"
            ),
        ),
    ]
