"""Routes that lead to a race: the lobby, quick match, a challenge, a ghost."""

from django.db.models import Count, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import friends
from accounts.api.access import caller, calling_member
from common.api import validated
from games.races import serializers
from games.races.api.shared import arriving_player, race_response
from games.races.models import Race
from games.races.places import head_to_head
from games.races.services import ghosts, invitations, lobby, matchmaking
from games.records.lookups import visible_game

LISTED = 50


class NewRaceSerializer(serializers.TermsSerializer, serializers.NicknameSerializer):
    pass


@extend_schema(methods=["GET"], operation_id="races_list", responses=serializers.LobbySerializer)
@extend_schema(
    methods=["POST"], request=NewRaceSerializer, responses={201: serializers.RaceSerializer}
)
@api_view(["GET", "POST"])
def races(request: Request) -> Response:
    """GET lists the open lobby. POST opens a room with the caller as its host."""
    if request.method == "POST":
        terms = validated(serializers.TermsSerializer, request.data)
        host = arriving_player(request)
        return race_response(lobby.open_room(host=host, **terms), host, status=201)
    viewer = caller(request)
    mine = matchmaking.races_of(viewer)
    listed = matchmaking.listed_races(viewer).exclude(pk__in=mine)
    lists = {"results": _listing(listed), "mine": _listing(mine)}
    return Response(serializers.LobbySerializer(lists).data)


@extend_schema(request=serializers.NicknameSerializer, responses=serializers.RaceSerializer)
@api_view(["POST"])
def quick_match(request: Request) -> Response:
    """Join the public room that has waited longest, or open one."""
    player = arriving_player(request)
    return race_response(matchmaking.quick_match(player=player), player)


@extend_schema(request=serializers.UsernameSerializer, responses={201: serializers.RaceSerializer})
@api_view(["POST"])
def challenge(request: Request) -> Response:
    """Open a room and invite a friend to it."""
    player = calling_member(request)
    friend = friends.player_named(
        validated(serializers.UsernameSerializer, request.data)["username"]
    )
    return race_response(invitations.challenge(player=player, friend=friend), player, status=201)


@extend_schema(request=serializers.NicknameSerializer, responses={201: serializers.RaceSerializer})
@api_view(["POST"])
def ghost(request: Request, game_id: str) -> Response:
    """Start an unrated race against the recording of a won game."""
    game = visible_game(game_id, caller(request))
    ghosts.require_raceable(game)
    player = arriving_player(request)
    return race_response(ghosts.race_ghost(game=game, player=player), player, status=201)


@extend_schema(responses=serializers.RivalsSerializer)
@api_view(["GET"])
def rivals(request: Request) -> Response:
    """The caller's head-to-head record against each friend that they have raced."""
    player = calling_member(request)
    return Response({"results": head_to_head(player, friends.friend_ids(player))})


def _listing(races: QuerySet[Race]) -> QuerySet[Race]:
    counted = races.select_related("host").annotate(racers=Count("entrants"))
    return counted.order_by("-created_at")[:LISTED]
