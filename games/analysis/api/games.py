"""Help with a game, and new games that can be won."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player, starting_nothing
from accounts.players import player_or_new_guest
from common.api import validated
from games.analysis import serializers
from games.analysis.help import LONG_SEARCHES, Caller
from games.analysis.hints import give_hint, give_verdict
from games.analysis.models import Difficulty
from games.analysis.picking import find_deal
from games.analysis.reviews import review_game
from games.records import services
from games.records.lookups import own_game, visible_game
from games.records.payloads import game_json
from games.records.serializers import GameSerializer
from games.records.services.dealing import POOLS


@extend_schema(request=None, responses=serializers.HintSerializer)
@starting_nothing
@api_view(["POST"])
def hint(request: Request, game_id: str) -> Response:
    """The next move of a winning line. This is help: it marks the caller's games on the deal."""
    game = own_game(game_id, calling_player(request))
    given = give_hint(caller=Caller.of(request), game=game)
    return Response({**asdict(given), "version": game.version})


@extend_schema(request=None, responses=serializers.ProspectSerializer)
@starting_nothing
@api_view(["POST"])
def verdict(request: Request, game_id: str) -> Response:
    """Whether the game can still be won, and if not how far back it could. This is help."""
    game = own_game(game_id, calling_player(request))
    given = give_verdict(caller=Caller.of(request), game=game)
    return Response({**asdict(given), "version": game.version})


@extend_schema(request=None, responses=serializers.ReviewSerializer)
@api_view(["POST"])
def review(request: Request, game_id: str) -> Response:
    """Anyone's finished game against the solver. This is help, for the caller's later games."""
    game = visible_game(game_id, caller(request))
    return Response(review_game(caller=Caller.of(request), game=game))


@extend_schema(request=serializers.WinnableGameSerializer, responses={201: GameSerializer})
@api_view(["POST"])
def winnable_game(request: Request) -> Response:
    """As `POST games/`, on a random deal that is proved winnable with the game's cells."""
    wish = validated(serializers.WinnableGameSerializer, request.data)
    wisher = Caller.of(request)
    wisher.count(LONG_SEARCHES)
    deal = find_deal(
        asker=wisher.asker,
        deals=POOLS[wish["pool"]],
        cells=wish["free_cells"],
        difficulty=wish["difficulty"] and Difficulty(wish["difficulty"]),
    )
    game = services.new_game(
        player=player_or_new_guest(request),
        deal=deal,
        picked=True,
        autoplay=wish["autoplay"],
        free_cells=wish["free_cells"],
    )
    services.start_solo_game(game=game, give_up=wish["give_up"])
    return Response(game_json(game), status=201)
