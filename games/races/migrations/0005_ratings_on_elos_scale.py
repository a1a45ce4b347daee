from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations, models

from games.races.ratings import after_a_race

START = (1500, 200)
CHANGES = ["rating_before", "rating_after", "mu_after", "sigma_after"]


def rate_again(apps: Any, schema_editor: Any) -> None:
    """The seats that counted before, in the same order."""
    entrants, ratings = (apps.get_model("races", name).objects for name in ("Entrant", "Rating"))
    counted = entrants.exclude(mu_after=None).defer("bot_log", "pace")
    seats = list(counted.order_by("race__rated_at", "race_id", "pk"))
    now: dict[int, tuple[float, float]] = {}
    for _, group in groupby(seats, attrgetter("race_id")):
        field = list(group)
        before = [now.get(seat.player_id, START) for seat in field]
        after = after_a_race(before, [seat.place for seat in field])
        for seat, (old_mu, _), (mu, sigma) in zip(field, before, after, strict=True):
            seat.rating_before, seat.rating_after = round(old_mu), round(mu)
            seat.mu_after, seat.sigma_after = now[seat.player_id] = mu, sigma
    entrants.bulk_update(seats, CHANGES, batch_size=200)

    rows = list(ratings.all())
    for rating in rows:
        rating.mu, rating.sigma = now.get(rating.pk, START)
        rating.shown = round(rating.mu)
    ratings.bulk_update(rows, ["mu", "sigma", "shown"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("races", "0004_waits_and_forfeit_order")]

    operations = [
        migrations.AlterField("rating", "mu", models.FloatField(default=1500)),
        migrations.AlterField("rating", "sigma", models.FloatField(default=200)),
        migrations.RunPython(rate_again),
    ]
