from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.presence import present_at
from common.errors import ConflictError, RefusedError
from games.races.lookups import not_welcome, require_welcome
from games.races.models import Entrant, Phase, Race
from games.races.places import score_after
from games.races.services.changing import changing, removed_by_the_host, require_phase, seat_of
from games.races.services.ghosts import require_raceable
from games.races.services.lobby import NEW_ROOMS, create_race, join, set_ready

_KEPT_TERMS = (
    *("visibility", "countdown_s", "time_limit_s", "allow_undo", "best_of", "room"),
    *("broadcast_delay_s", "difficulty"),
)


def rematch(*, race: Race, player: User) -> Race:
    """The next race in this room, the same one for all who ask.

    Those who are done need not wait for the rest, except in a match, whose score needs the places.
    Where waiting is limited, to ask is to be ready, so one press is enough to get it started.
    """
    following = _seat_in_the_next(race, player)
    if following.limits_waiting and following.phase is Phase.LOBBY:
        # It may have started, or the seat gone, just now; or its host changed the terms.
        with suppress(RefusedError):
            set_ready(race=following, player=player, ready=True, terms_version=0)
    return following


def _seat_in_the_next(race: Race, player: User) -> Race:
    seated = Race.objects.filter(previous=race, cancelled_at=None, entrants__player=player)
    if race.is_over and seated:
        return seated[0]  # The first to ask brought them along.
    asker = seat_of(race, player)
    require_phase(race, Phase.RUNNING, Phase.FINISHED, Phase.CANCELLED)
    if not race.is_over and asker.is_playing:
        raise ConflictError("still_playing", _("Finish or forfeit this race first."))
    if race.best_of > 1 and not race.is_over:
        raise ConflictError("wrong_phase", _("The next deal of a match waits for this one's end."))
    following = Race.objects.filter(previous=race).first()
    if following and following.cancelled_at and following.starts_at is None:
        # Its lobby expired or emptied, which should not end the room for good.
        Race.objects.filter(pk=following.pk).update(previous=None, match=following.code)
        following = None
    if following is None:
        with changing(race):
            following = Race.objects.filter(previous=race).first() or _open_next(race, player)
    if not following.entrants.filter(player=player).exists():
        require_welcome(following, player)
        if following.phase is Phase.LOBBY:
            join(race=following, player=player, head_start_s=asker.head_start_s)
    return following


def _open_next(race: Race, asker: User) -> Race:
    removal = Race.objects.filter(room=race.room, removed=OuterRef("player"))
    welcome = race.entrants.with_results().filter(~Exists(removal))
    staying = [e for e in welcome if e.player == asker or _comes_along(e)]
    if all(entrant.player != asker for entrant in staying):
        raise removed_by_the_host()
    present = set(present_at(race.topic).values_list("user", flat=True))
    host = next((e.player for e in staying if e.player and e.player_id == race.host_id), asker)
    if present and host.pk not in present:  # Or nobody who has the page open could start.
        host = asker
    terms: dict[str, Any] = {name: getattr(race, name) for name in _KEPT_TERMS}
    if race.best_of > 1 and not score_after(race).decided:
        terms |= {"match": race.match, "round": race.round + bool(race.finished_at)}
    if ghost := next((entrant.ghost for entrant in staying if entrant.ghost), None):
        require_raceable(ghost)
        terms |= {"deal": race.deal, "picked": False}
    blocked = set(host.blocks_made.values_list("blocked", flat=True))
    if asker.pk in blocked:
        raise not_welcome()
    staying.sort(key=lambda entrant: entrant.player != host)
    seats = [_next_seat(entrant) for entrant in staying if entrant.player_id not in blocked]
    NEW_ROOMS.hit(host.pk)
    return create_race(host=host, entrants=seats, previous=race, **terms)


def _next_seat(seat: Entrant) -> Entrant:
    """Being brought along is no act of the player's."""
    who = {"player_id": seat.player_id, "ghost_id": seat.ghost_id, "bot": seat.bot}
    kept = {"acted_at": seat.acted_at, "head_start_s": seat.head_start_s}
    return Entrant(**who, **kept, ready=seat.player is None)


def _comes_along(entrant: Entrant) -> bool:
    gone = entrant.left or (entrant.player is not None and not entrant.player.is_active)
    return not gone and not entrant.is_playing
