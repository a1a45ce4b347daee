from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from common.chores import chore
from common.errors import TooFastError
from games import engine, solver
from games.analysis import pool
from games.analysis.facts import facts_of
from games.leaderboards import services
from games.leaderboards.models import UnjudgedDeal, Win
from games.records.models import Game, Status

DRAW_AHEAD = timedelta(hours=1)
JUDGED_AT_ONCE = 50
LOOK_BACK = timedelta(hours=3)


@chore(every_s=300)
def draw_the_next_daily() -> None:
    """In the day's last hour, so that the rush at midnight finds the deal waiting."""
    now = timezone.now()
    if (day := (now + DRAW_AHEAD).date()) > now.date():
        services.draw_daily(day=day)


@chore(every_s=10)
def forgive_impossible_deals() -> None:
    """Giving up counts as a loss at once, and is taken back if the deal proves impossible."""
    with suppress(TooFastError):  # Players' own requests fill the solver's queue, and come first.
        for waiting in UnjudgedDeal.objects.all()[:JUDGED_AT_ONCE]:
            if pool.run(solver.judge, engine.deal(waiting.deal)) is solver.Verdict.LOST:
                facts_of(waiting.deal)
                losses = Game.objects.filter(deal=waiting.deal, status=Status.ABANDONED)
                for player_id in set(losses.values_list("player", flat=True)):
                    services.repair(player_id=player_id)
            waiting.delete()


@chore(every_s=60)
def record_missed_wins() -> None:
    """A process or the database can die between storing a win and putting it on the boards."""
    recent = Game.objects.filter(started_at__gte=timezone.now() - LOOK_BACK).clean_wins()
    missed = recent.exclude(Exists(Win.objects.filter(game=OuterRef("pk"))))
    for player_id in set(missed.values_list("player", flat=True)):
        services.repair(player_id=player_id)
