from collections.abc import Callable
from typing import Any

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.api.access import caller, calling_player
from accounts.models import User
from accounts.players import player_or_new_guest
from common.api import validated
from common.errors import ForbiddenError
from games.races.lookups import find_race, require_welcome, visible_race
from games.races.models import Race
from games.races.serializers import NicknameSerializer
from games.races.services.lobby import ROOM_ACTIONS, refuse_a_namesake
from games.races.snapshots import Snapshot
from games.races.sockets.room import Room


def race_response(race: Race, viewer: User | None, status: int = 200) -> Response:
    shown = Snapshot.of(race).as_json(viewer.pk if viewer else None, timezone.now())
    return Response(shown, status=status)


def acting_in(request: Request, code: str) -> tuple[Race, User]:
    """The race, and the player who is about to change it."""
    race, player = visible_race(code, caller(request)), calling_player(request)
    ROOM_ACTIONS.hit(player.pk)
    return race, player


def from_a_seat(
    request: Request,
    code: str,
    act: Callable[..., Race | None],
    body: type[Serializer[Any]] | None = None,
) -> Response:
    """Call a service that needs a seat. Whoever has one is welcome, so only a refusal checks."""
    race = find_race(code)
    try:
        player = calling_player(request)
        ROOM_ACTIONS.hit(player.pk)
        asked = validated(body, request.data) if body else {}
        race = act(race=race, player=player, **asked) or race
    except ForbiddenError:
        require_welcome(race, caller(request))
        raise
    ready = {"type": "ready", "version": race.version, "player": player.pk, **asked}
    snapshot = Room.snapshot_of(race, ready if "ready" in asked else None)
    return Response(snapshot.as_json(player.pk, timezone.now()))


def arriving_player(request: Request, race: Race | None = None) -> User:
    """The caller, made a guest if need be, and under the nickname that the body gives."""
    nickname = validated(NicknameSerializer, request.data).get("nickname")
    player = player_or_new_guest(request)
    ROOM_ACTIONS.hit(player.pk)
    if nickname and player.is_guest:
        if race:
            refuse_a_namesake(race, player, nickname)
        player.nickname = nickname
        player.save(update_fields=["nickname"])
    return player
