"""How a race ends, and how its result is repaired afterwards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_results
from accounts.models import User
from common.broadcasts import publish
from common.errors import ConflictError
from games.races import ratings
from games.races.models import Entrant, Phase, Race
from games.races.places import final_places
from games.races.services.changing import changing, require_phase, seat_of
from games.records.models import Game, Status
from games.records.services import abandon

RECENT_ROOMS = 10


@transaction.atomic
def settle(*, race: Race, if_unanswered: bool = False) -> None:
    """Finish a started race if its time is up or nobody is still playing. Call it at any time.

    `if_unanswered` also finishes it if the wait for its idle racers has not been called off.
    """
    if race.rated:
        lock_results()
    with changing(race):
        if race.is_over or race.ends_at is None:
            return
        entrants = race.entrants.with_results()
        playing = [seat.game for seat in entrants if seat.game and seat.is_playing]
        is_unanswered = if_unanswered and race.wait_ends_at is not None and bool(playing)
        if race.is_overdue or not playing or is_unanswered:
            if not is_unanswered:
                race.wait_ends_at = None
            race.finished_at, race.due_at = min(timezone.now(), race.ends_at), None
            race.games.update(private_until=race.finished_at)
            if playing:
                abandon(*playing, at=race.finished_at)
                entrants = entrants.all()  # A last move may have come in since they were read.
            _place(entrants)
            if race.rated:
                ratings.rate(race, entrants)
            Entrant.objects.save_all(entrants, ["place", *ratings.CHANGE_FIELDS])


def forfeit(*, race: Race, player: User) -> None:
    """After all the others have forfeited this wins the race, though not the game."""
    with changing(race):
        entrant = seat_of(race, player)
        if entrant.forfeited:
            return
        require_phase(race, Phase.COUNTDOWN, Phase.RUNNING)
        if race.is_overdue or entrant.game is None or not abandon(entrant.game):
            raise ConflictError("game_over", _("Your game is already over."))
        entrant.forfeited, entrant.forfeit_order = True, race.version
        entrant.save(update_fields=["forfeited", "forfeit_order"])
    race.refresh_from_db()  # It may have ended with this game.


def cancel(*, race: Race, reason: str) -> None:
    """End a race with no result. Its room is told the reason, which is in English, at once."""
    with changing(race):
        require_phase(race, Phase.LOBBY, Phase.COUNTDOWN, Phase.RUNNING)
        race.cancelled_at, race.cancel_reason, race.due_at = timezone.now(), reason[:500], None
        # A game cut short is no fault of its player, so it counts for nothing.
        playing = race.games.filter(status=Status.PLAYING)
        playing.update(rankable=False)
        race.games.update(private_until=race.cancelled_at)
        abandon(*playing.only("pk"), at=race.cancelled_at)
        if race.previous:  # Its room is still offering this one as the rematch.
            publish(race.previous.topic, "changed")


@contextmanager
def repairing_results(player: User, games: Sequence[Game] | None = None) -> Iterator[None]:
    """Void or restore these games inside, or else ban, bar or let back their locked player.

    Places and ratings are then redone. The races are locked before, as the lock order asks.
    """
    entries = player.entries.all() if games is None else player.entries.filter(game__in=games)
    theirs = Race.objects.filter(pk__in=entries.values("race"))
    with transaction.atomic():
        lock_results()
        theirs.update(version=F("version") + 1)
        yield
        races = list(theirs.order_by("-active_at"))
        for race in races:
            if race.finished_at:
                _place(entrants := race.entrants.with_results())
                Entrant.objects.save_all(entrants, ["place"])
        if since := min((race.rated_at for race in races if race.rated_at), default=None):
            ratings.rebuild(since=since)
        for race in races[:RECENT_ROOMS]:
            publish(race.topic, "changed")


def _place(entrants: Iterable[Entrant]) -> None:
    places = final_places(list(entrants))
    for entrant in entrants:
        entrant.place = places.get(entrant.pk)
