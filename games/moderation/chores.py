from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from common.chores import chore
from games.moderation.models import Line
from games.moderation.services.examining import examine
from games.records.models import Game, Status

LOOK_BACK = timedelta(hours=3)
AT_A_TIME = 500


@chore(every_s=60)
def examine_missed_wins() -> None:
    """A process can die between storing a win and examining it."""
    if not settings.FREECELL_FAIR_PLAY:
        return
    recent = Game.objects.filter(started_at__gte=timezone.now() - LOOK_BACK, status=Status.WON)
    missed = recent.exclude(Exists(Line.objects.filter(game=OuterRef("pk"))))
    for game_id in missed.order_by("ended_at").values_list("pk", flat=True)[:AT_A_TIME]:
        examine(game_id=game_id)
