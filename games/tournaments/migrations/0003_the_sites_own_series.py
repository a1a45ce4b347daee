from datetime import UTC, date, datetime, time
from typing import Any

from django.db import migrations

A_FRIDAY = date(2026, 1, 2)


def add_a_daily_and_a_weekly_series(apps: Any, schema_editor: Any) -> None:
    series = apps.get_model("tournaments", "Series").objects
    usual = {"first_day": A_FRIDAY, "zone": "UTC", "made_until": datetime(2026, 1, 1, tzinfo=UTC)}
    series.create(
        name="Daily three",
        description="Three deals, whenever you have ten minutes today.",
        format="open",
        deal_count=3,
        duration_s=24 * 3600,
        time_limit_s=15 * 60,
        repeat="daily",
        local_time=time(0),
        best_of=15,
        **usual,
    )
    series.create(
        name="Friday rounds",
        description="Five races, with everyone starting together.",
        format="rounds",
        deal_count=5,
        duration_s=5 * 5 * 60 + 4 * 30,
        time_limit_s=5 * 60,
        break_s=30,
        repeat="weekly",
        local_time=time(19),
        best_of=8,
        **usual,
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_tournaments_and_series")]
    operations = [migrations.RunPython(add_a_daily_and_a_weekly_series, migrations.RunPython.noop)]
