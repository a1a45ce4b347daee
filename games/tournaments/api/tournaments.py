"""A tournament's routes. Most answer with the tournament as the caller may see it."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.api import access
from accounts.api.access import caller, calling_member, calling_player, starting_nothing
from accounts.models import User
from common.api import validated
from common.errors import ConflictError, NotFoundError
from games.analysis.help import Caller
from games.clubs.lookups import visible_club
from games.races.api.shared import arriving_player
from games.races.serializers import NicknameSerializer
from games.records.payloads import game_json
from games.records.serializers import GameSerializer
from games.tournaments import serializers
from games.tournaments.lookups import visible_tournament, whats_on
from games.tournaments.models import Tournament
from games.tournaments.models.tournaments import CancelReason
from games.tournaments.payloads import listed_json, tournament_json
from games.tournaments.serializers import PageSerializer, TournamentSerializer
from games.tournaments.services import entering, organising
from games.tournaments.services.locking import require_organiser
from games.tournaments.watching import at_the_table, watching_json

MAX_LISTED = 100

answers_with_it = extend_schema(
    request=None, parameters=[PageSerializer], responses=TournamentSerializer
)


@extend_schema(methods=["GET"], responses=serializers.TournamentListSerializer)
@extend_schema(
    methods=["POST"],
    request=serializers.NewTournamentSerializer,
    responses={201: TournamentSerializer},
)
@access.organising
@api_view(["GET", "POST"])
def tournaments(request: Request) -> Response:
    """Those that are running or scheduled, or a new one. Its organiser takes no seat."""
    if request.method != "POST":
        shown = whats_on(caller(request)).select_related("organiser")[:MAX_LISTED]
        return Response({"results": [listed_json(each) for each in shown]})
    player = calling_member(request)
    made = organising.create_tournament(
        **organisers_wish(request, serializers.NewTournamentSerializer)
    )
    return Response(tournament_json(made, player), status=201)


@extend_schema(
    request=serializers.TournamentTermsSerializer,
    parameters=[PageSerializer],
    responses=TournamentSerializer,
)
@access.organising
@api_view(["GET", "PATCH"])
def tournament(request: Request, code: str) -> Response:
    """The tournament and its standings. Its organiser may change its terms before the start."""
    shown = Shown(request, code)
    if request.method == "PATCH":
        wish = organisers_wish(request, serializers.TournamentTermsSerializer)
        organising.edit(tournament=shown.tournament, **wish)
    return shown.to(caller(request))


@extend_schema(
    request=NicknameSerializer, parameters=[PageSerializer], responses=TournamentSerializer
)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Enter. In a tournament by link a visitor may, and becomes a guest."""
    shown = Shown(request, code)
    if caller(request) is None:
        entering.require_a_place(shown.tournament, None)
    player = arriving_player(request)
    entering.join(tournament=shown.tournament, player=player)
    return shown.to(player)


@answers_with_it
@starting_nothing
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Be dealt no more. Results so far stay in the standings."""
    shown, player = Shown(request, code), calling_player(request)
    entering.leave(tournament=shown.tournament, player=player)
    return shown.to(player)


@extend_schema(request=None, responses=GameSerializer)
@starting_nothing
@api_view(["POST"])
def next_game(request: Request, code: str) -> Response:
    """The caller's running game in it, or else their next deal. 409 if none is due."""
    found = visible_tournament(code, caller(request))
    return Response(game_json(entering.next_game(tournament=found, player=calling_player(request))))


@extend_schema(
    request=serializers.EntrantNameSerializer,
    parameters=[PageSerializer],
    responses=TournamentSerializer,
)
@access.organising
@api_view(["POST"])
def remove(request: Request, code: str) -> Response:
    """The organiser takes an entrant and their results out, for good."""
    shown, player = Shown(request, code), calling_member(request)
    asked = validated(serializers.EntrantNameSerializer, request.data)
    organising.remove(tournament=shown.tournament, player=player, **asked)
    return shown.to(player)


@answers_with_it
@access.organising
@api_view(["POST"])
def cancel(request: Request, code: str) -> Response:
    """The organiser ends it with no result."""
    shown, player = Shown(request, code), calling_member(request)
    require_organiser(shown.tournament, player)
    organising.cancel(tournament=shown.tournament, reason=CancelReason.ORGANISER)
    return shown.to(player)


@extend_schema(parameters=[serializers.RoundSerializer], responses=serializers.WatchingSerializer)
@api_view(["GET"])
def watching(request: Request, code: str) -> Response:
    """The leaders' cards home over time, and any delayed boards. Not for a player at the table."""
    viewer = caller(request)
    found = visible_tournament(code, viewer)
    order = validated(serializers.RoundSerializer, request.query_params).get("round")
    if viewer and at_the_table(found, [viewer.pk]):
        raise ConflictError("still_playing", _("You can watch once your own deal is over."))
    if order and order > found.round:
        detail = _("This tournament has had no round %(round)s.") % {"round": order}
        raise NotFoundError("no_such_round", detail)
    return Response(watching_json(found, order))


class Shown:
    """Reads the query first, so that a wrong one is refused before anything has changed."""

    def __init__(self, request: Request, code: str) -> None:
        self.tournament: Tournament = visible_tournament(code, caller(request))
        self._query = validated(PageSerializer, request.query_params)

    def to(self, viewer: User | None) -> Response:
        return Response(tournament_json(self.tournament, viewer, **self._query))


def organisers_wish(request: Request, body: type[Serializer[Any]]) -> dict[str, Any]:
    """The arguments of a service that makes or edits a tournament or a series."""
    player = calling_member(request)
    asked = validated(body, request.data, partial=request.method == "PATCH")
    if "club" in asked:
        asked["club"] = asked["club"] and visible_club(asked["club"], player)
    return {**asked, "player": player, "asker": Caller(player, request).asker}
