"""What happens to races with nobody asking."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.presence import present_at
from common.chores import chore
from common.errors import ConflictError
from games.races.models import Entrant, Phase, Race
from games.races.services.changing import changing, require_phase
from games.races.services.finishing import cancel, settle
from games.races.services.lobby import next_host
from games.records.models import Status

LOBBY_IDLE = timedelta(hours=1)
HOST_AWAY = timedelta(minutes=2)


@chore(every_s=1)
def settle_races() -> None:
    """Those whose time is up, and any whose last finish was cut off before it could settle."""
    playing = Entrant.objects.filter(race=OuterRef("pk"), game__status=Status.PLAYING)
    for race in Race.objects.under_way().filter(Q(ends_at__lte=timezone.now()) | ~Exists(playing)):
        settle(race=race)


@chore(every_s=60)
def expire_idle_lobbies() -> None:
    for race in Race.objects.lobbies().filter(active_at__lt=timezone.now() - LOBBY_IDLE):
        with suppress(ConflictError), changing(race):
            require_phase(race, Phase.LOBBY)
            cancel(race=race, reason="Nothing happened in this room for an hour.")


@chore(every_s=15)
def replace_absent_hosts() -> None:
    """A host who closed the page would otherwise leave the rest unable to start."""
    away = Race.objects.lobbies().filter(
        entrants__player=F("host"), entrants__seen_at__lt=timezone.now() - HOST_AWAY
    )
    for race in away:
        if present_at(race.event).filter(user=race.host_id).exists():
            continue
        if heir := next_host(race, must_be_present=True):
            with changing(race):
                if race.entrants.filter(player=heir).exists():
                    race.host = heir
