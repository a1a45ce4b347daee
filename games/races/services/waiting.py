"""Where `Race.limits_waiting`, nobody waits a minute for someone who is idle.

Only an act shows that a player is there, never an open page. Each wait is announced first, as
`Race.wait_ends_at`, and one act answers it.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models.functions import Concat, Right
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts.models import User
from accounts.notifications import tell
from accounts.presence import present_at
from common.errors import RefusedError
from games.races.cancellations import CancelReason
from games.races.models import Entrant, Phase, Race
from games.races.models.entrants import IDLE_AFTER
from games.races.services.changing import changing, require_phase, seat_of
from games.races.services.finishing import cancel, settle
from games.races.services.starting import start
from games.records.models import MILLISECOND, Status

TO_GET_READY = timedelta(seconds=45)
TO_ANSWER = timedelta(seconds=25)
"""With `IDLE_AFTER` before it, still under a minute."""
ALONE_FOR = timedelta(minutes=5)
"""Nobody is waiting for someone alone in a room, so they are asked less often."""
OUTAGE = timedelta(seconds=10)
"""A wait found this long after its end ran out while nobody could answer."""


def say_here(*, race: Race, player: User) -> None:
    """A racer who is thinking keeps the race going without a move."""
    with changing(race):
        seat = seat_of(race, player)
        require_phase(race, Phase.RUNNING)
        race.entrants.note_act(player)
        if seat.is_playing:
            race.wait_ends_at = None


def check_lobby(race: Race) -> datetime | None:
    """Begin, call off or end the wait for people to be ready. Returns when to look again."""
    now, people = timezone.now(), _people(race)
    if not _is_waiting(race, people):
        _announce(race, None)
        return min((seat.acted_at + ALONE_FOR for seat in people if race.round == 1), default=None)
    if race.wait_ends_at is None:
        _ask_to_be_ready(race)
    elif race.wait_ends_at < now - OUTAGE:
        _announce(race, now + TO_ANSWER)
    elif race.wait_ends_at <= now:
        _go_ahead(race)
    return race.wait_ends_at


def check_racers(race: Race) -> datetime:
    """End a race that only idle people are left in, as its limit would. Returns the next look."""
    now = timezone.now()
    people = list(race.entrants.with_results().exclude(player=None))
    playing = [seat for seat in people if seat.is_playing]
    if not playing:
        settle(race=race)
        return now
    # Outside a match those who are done can race on, so no game with a move in it is ended.
    has_moves = race.best_of == 1 and any(seat.game and seat.game.version for seat in playing)
    if has_moves or all(seat.is_playing or seat.left for seat in people):
        _announce(race, None)
        return now + IDLE_AFTER  # Looking now and then spares each win a query.
    acted_at = _last_act(race, playing)
    has_answered = race.wait_ends_at is not None and acted_at > race.wait_ends_at - TO_ANSWER
    if has_answered or acted_at + IDLE_AFTER > now:
        _announce(race, None)
        return acted_at + IDLE_AFTER
    if race.wait_ends_at is None or race.wait_ends_at < now - OUTAGE:
        _announce(race, now + TO_ANSWER)
        text = gettext_lazy("The others are done, and your race is about to end without you.")
        _call(race, playing, text)
    elif race.wait_ends_at <= now:
        settle(race=race, if_unanswered=True)
    return race.wait_ends_at or now


def _people(race: Race) -> list[Entrant]:
    return list(race.entrants.exclude(player=None).select_related("player"))


def _is_waiting(race: Race, people: list[Entrant]) -> bool:
    if race.round > 1:
        return any(seat.ready for seat in people) and race.entrants.count() > 1
    return len(people) > 1 or any(seat.acted_at <= timezone.now() - ALONE_FOR for seat in people)


def _announce(race: Race, ends_at: datetime | None) -> None:
    phase = race.phase
    if race.wait_ends_at != ends_at:
        with changing(race):
            if race.phase is phase:
                race.wait_ends_at = ends_at


def _ask_to_be_ready(race: Race) -> None:
    """Having been ready a while ago says nothing. A host who has just acted need not say it."""
    with changing(race):
        if race.phase is not Phase.LOBBY:
            return
        people = _people(race)
        for seat in people:
            seat.ready = not seat.is_idle and (seat.ready or seat.player_id == race.host_id)
        Entrant.objects.save_all(people, ["ready"])
        race.wait_ends_at = timezone.now() + TO_GET_READY
    unready = [seat for seat in people if not seat.ready]
    _call(race, unready, gettext_lazy("A race is waiting for you."))


def _go_ahead(race: Race) -> None:
    """A match deals everyone in, so that they can come back to it. A first deal, only the ready."""
    with changing(race):
        if race.phase is not Phase.LOBBY or race.wait_ends_at is None:
            return
        race.wait_ends_at, people = None, _people(race)
        ready = [seat for seat in people if seat.ready]
        unready = [seat for seat in people if not seat.ready and race.round == 1]
        can_start = bool(ready) and race.entrants.count() - len(unready) > 1
        # Someone who has only just sat down keeps the seat, if that delays no start.
        dropped = [seat for seat in unready if can_start or seat.is_idle]
        race.entrants.filter(pk__in=[seat.pk for seat in dropped]).delete()
        heirs = ready or [seat for seat in people if seat not in dropped]
        if heirs and all(seat.player_id != race.host_id for seat in heirs):
            race.host = heirs[0].player
    _call(
        race, dropped, gettext_lazy("You were not ready in time, so your seat in a race was freed.")
    )
    if not heirs:
        cancel(race=race, reason=CancelReason.UNANSWERED)
    elif can_start:
        # Its room has changed, or its bot has no line: the wait begins again.
        with suppress(RefusedError):
            start(race=race)


def _last_act(race: Race, playing: list[Entrant]) -> datetime:
    # A log ends with "@", the time of its last command, and a space.
    ends = race.games.filter(status=Status.PLAYING).values_list(
        "started_at", Right(Concat("log", "log_tail"), 12)
    )
    acts = [seat.acted_at for seat in playing]
    # Someone who is waiting out a head start is not idle.
    acts += [seat.game.dealt_at for seat in playing if seat.game]
    acts += [started + int(end.rpartition("@")[2] or 0) * MILLISECOND for started, end in ends]
    return max(acts)


def _call(race: Race, seats: Iterable[Entrant], text: StrPromise) -> None:
    """Tell those who are on another page of the site."""
    here = set(present_at(race.topic).values_list("user", flat=True))
    for seat in seats:
        if seat.player and seat.player_id not in here:
            tell(seat.player, text, url=race.get_absolute_url())
