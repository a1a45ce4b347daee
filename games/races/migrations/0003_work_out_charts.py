from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

from games import engine


def home_over_time(start: str, autoplay: bool, log: str) -> list[list[int]]:
    play = engine.Play.begin(engine.Position.decode(start), autoplay=autoplay)
    homes = {0: play.position.cards_home}
    for command, at_ms in (word.split("@") for word in log.split()):
        play = play.apply(engine.parse_command(command))
        homes[int(at_ms)] = play.position.cards_home
    points: list[list[int]] = []
    for ms, home in sorted(homes.items()):
        if not points or points[-1][1] != home:
            points.append([ms, home])
    return points


def work_out_charts(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("races", "Entrant").objects.exclude(race__starts_at=None)
    for seat in seats.select_related("race", "game", "ghost").iterator(chunk_size=200):
        if game := seat.game:
            game.home_over_time = home_over_time(
                game.start, game.autoplay, game.log + game.log_tail
            )
            game.save(update_fields=["home_over_time"])
            continue
        if ghost := seat.ghost:
            points = home_over_time(ghost.start, ghost.autoplay, ghost.log)
        elif seat.bot_log:
            points = home_over_time(engine.deal(seat.race.deal).encode(), True, seat.bot_log)
        else:
            continue
        seat.pace = [point for point in points if point[0] <= seat.race.time_limit_s * 1000]
        seat.save(update_fields=["pace"])


def set_due_times(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("races", "Race").objects.filter(finished_at=None, cancelled_at=None)
    races.update(due_at=timezone.now())
    races.filter(entrants__game__status="playing").update(due_at=F("ends_at"))


class Migration(migrations.Migration):
    dependencies = [("races", "0002_due_time_and_pace"), ("records", "0002_kind_and_due_time")]

    operations = [migrations.RunPython(work_out_charts), migrations.RunPython(set_due_times)]
