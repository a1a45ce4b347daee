from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player
from accounts.models import User
from accounts.players import player_or_new_guest
from common.api import validated
from games.races.lookups import visible_race
from games.races.models import Race
from games.races.serializers import NicknameSerializer
from games.races.services.lobby import ROOM_ACTIONS
from games.races.snapshots import Snapshot


def race_response(race: Race, viewer: User | None, status: int = 200) -> Response:
    shown = Snapshot.of(race).as_json(viewer.pk if viewer else None, timezone.now())
    return Response(shown, status=status)


def acting_in(request: Request, code: str) -> tuple[Race, User]:
    """The race, and the player who is about to change it."""
    race, player = visible_race(code, caller(request)), calling_player(request)
    ROOM_ACTIONS.hit(player.pk)
    return race, player


def arriving_player(request: Request) -> User:
    """The caller, made a guest if need be, and under the nickname that the body gives."""
    nickname = validated(NicknameSerializer, request.data).get("nickname")
    player = player_or_new_guest(request)
    ROOM_ACTIONS.hit(player.pk)
    if nickname and player.is_guest:
        player.nickname = nickname
        player.save(update_fields=["nickname"])
    return player
