"""What happens to a race at its `due_at`, with nobody asking."""

from datetime import timedelta

from django.utils import timezone

from accounts.presence import present_at
from common.outages import logging_failures
from games.races.models import Phase, Race
from games.races.services.changing import changing
from games.races.services.finishing import cancel, settle
from games.races.services.lobby import next_host

LOOK_AGAIN = timedelta(seconds=15)
LOBBY_IDLE = timedelta(hours=1)
HOST_AWAY = timedelta(minutes=2)
RACES_A_TURN = 100


def meet_race_deadlines() -> None:
    """A started race is due at its time limit, and a lobby every `LOOK_AGAIN`."""
    for race in Race.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:RACES_A_TURN]:
        unclaimed = Race.objects.filter(pk=race.pk, due_at=race.due_at)
        if unclaimed.update(due_at=timezone.now() + LOOK_AGAIN):
            with logging_failures(f"The deadline of race {race.code}"):
                settle(race=race) if race.starts_at else _check_lobby(race)


def _check_lobby(race: Race) -> None:
    now = timezone.now()
    if race.active_at < now - LOBBY_IDLE:
        with changing(race):
            if race.phase is Phase.LOBBY:
                cancel(race=race, reason="Nothing happened in this room for an hour.")
        return
    # A host who closed the page would otherwise leave the rest unable to start.
    host = race.entrants.filter(player__isnull=False, player=race.host_id)
    away = host.filter(seen_at__lt=now - HOST_AWAY).exclude(
        player__in=present_at(race.topic).exclude(user=None).values("user")
    )
    if away.exists() and next_host(race, must_be_present=True):
        with changing(race):
            race.host = next_host(race, must_be_present=True) or race.host
