"""What happens to a race at its `due_at`, with nobody asking.

A lobby falls due whenever it changes. Each look says when something can next happen.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.presence import present_at
from common.outages import logging_failures
from games.races.cancellations import CancelReason
from games.races.models import Phase, Race
from games.races.services import waiting
from games.races.services.changing import changing
from games.races.services.finishing import cancel, settle
from games.races.services.lobby import next_host

LOOK_AGAIN = timedelta(seconds=15)
LOBBY_IDLE = timedelta(hours=1)
HOST_AWAY = timedelta(minutes=2)
RACES_A_TURN = 100


def meet_race_deadlines() -> None:
    for race in Race.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:RACES_A_TURN]:
        row, retry_at = Race.objects.filter(pk=race.pk), timezone.now() + LOOK_AGAIN
        if row.filter(due_at=race.due_at).update(due_at=retry_at):
            with logging_failures(f"The deadline of race {race.code}"):
                due_at = _check_race(race) if race.starts_at else _check_lobby(race)
                # Unless a change has set a time of its own meanwhile.
                row.filter(due_at=retry_at).update(due_at=due_at)


def _check_race(race: Race) -> datetime:
    assert race.ends_at
    if race.limits_waiting and not race.is_overdue:
        return min(waiting.check_racers(race), race.ends_at)
    settle(race=race)
    return race.ends_at


def _check_lobby(race: Race) -> datetime:
    expires_at = race.active_at + LOBBY_IDLE
    if expires_at <= timezone.now():
        with changing(race):
            if race.phase is Phase.LOBBY:
                cancel(race=race, reason=CancelReason.EXPIRED)
        return expires_at
    due_at = waiting.check_lobby(race) if race.limits_waiting else _check_host(race)
    return min(due_at or expires_at, expires_at)


def _check_host(race: Race) -> datetime | None:
    """Among friends, a host who closed the page would leave the rest unable to start."""
    now = timezone.now()
    seen_at = dict(race.entrants.exclude(player=None).values_list("player", "seen_at"))
    if len(seen_at) < 2 or race.host_id not in seen_at:
        return None
    if present_at(race.topic).filter(user=race.host_id).exists():
        return now + HOST_AWAY
    if (away_at := seen_at[race.host_id] + HOST_AWAY) > now:
        return away_at
    if next_host(race, must_be_present=True):
        with changing(race):
            race.host = next_host(race, must_be_present=True) or race.host
    return now + LOOK_AGAIN
