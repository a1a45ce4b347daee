from typing import Any

from django.db import transaction

from accounts import friends
from accounts.models import User
from accounts.presence import present_at
from common.errors import ConflictError
from games.races.access import require_welcome
from games.races.matches import score_after
from games.races.models import Entrant, Phase, Race
from games.races.services.changing import changing, require_phase, seat_of
from games.races.services.lobby import join, open_room
from games.records.models import Status

_KEPT_TERMS = ("visibility", "countdown_s", "time_limit_s", "allow_undo", "best_of", "room")


@transaction.atomic
def rematch(*, race: Race, player: User) -> Race:
    """The next race in this room, the same one for all who ask.

    Those who are done need not wait for the rest, except in a match, whose score needs the places.
    """
    with changing(race):
        asker = seat_of(race, player)
        require_phase(race, Phase.RUNNING, Phase.FINISHED, Phase.CANCELLED)
        if _is_playing(asker):
            raise ConflictError("still_playing", "Finish or forfeit this race first.")
        if race.best_of > 1 and not race.is_over:
            raise ConflictError("wrong_phase", "The next deal of a match waits for this one's end.")
        following = Race.objects.filter(previous=race).first()
        if following and following.cancelled_at and following.starts_at is None:
            # Its lobby expired or emptied, which should not end the room for good.
            Race.objects.filter(pk=following.pk).update(previous=None, match=following.code)
            following = None
        following = following or _open_next(race, player)
    require_welcome(following, player)
    if following.phase is Phase.LOBBY:
        join(race=following, player=player)
    return following


def _open_next(race: Race, asker: User) -> Race:
    staying = [
        entrant
        for entrant in race.entrants.select_related("player", "game", "ghost")
        if entrant.player == asker or _comes_along(entrant)
    ]
    host = race.host if _host_stays(race, staying) else asker
    terms: dict[str, Any] = {name: getattr(race, name) for name in _KEPT_TERMS}
    if race.best_of > 1 and not score_after(race).decided:
        terms |= {"match": race.match, "round": race.round + bool(race.finished_at)}
    if any(entrant.ghost for entrant in staying):
        terms |= {"deal": race.deal, "picked": False}

    following = open_room(host=host, previous=race, **terms)
    for entrant in staying:
        player = entrant.player
        if player != host and not (player and friends.has_blocked(host, player)):
            following.entrants.create(
                player=player, ghost=entrant.ghost, bot=entrant.bot, ready=player is None
            )
    return following


def _comes_along(entrant: Entrant) -> bool:
    gone = entrant.left or (entrant.player is not None and not entrant.player.is_active)
    return not gone and not _is_playing(entrant)


def _is_playing(entrant: Entrant) -> bool:
    return entrant.game is not None and entrant.game.status == Status.PLAYING


def _host_stays(race: Race, staying: list[Entrant]) -> bool:
    """Not if the others have the page open and the host does not: nobody could start."""
    present = set(present_at(race.event).values_list("user", flat=True))
    comes = any(entrant.player_id == race.host_id for entrant in staying)
    return comes and (race.host_id in present or not present)
