from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player
from games.leaderboards.lookups import checked_deal, measure_named
from games.leaderboards.models import Measure
from games.leaderboards.queries import DealQuery, ScoreQuery, View, read_query
from games.leaderboards.ranking import API_PAGE_SIZE
from games.leaderboards.serializers import (
    ScoreBoardSerializer,
    StandingSerializer,
    WinBoardSerializer,
)
from games.leaderboards.standing import standing_of
from games.records.lookups import own_game

_BOARD = OpenApiParameter("board", str, OpenApiParameter.PATH, enum=Measure.values)


@extend_schema(parameters=[DealQuery], responses=WinBoardSerializer)
@api_view(["GET"])
def deal(request: Request, number: int) -> Response:
    """Each player's best win on a deal. Of two equal results, the earlier ranks higher."""
    view = View(caller(request), API_PAGE_SIZE, **read_query(DealQuery, request))
    return Response(WinBoardSerializer(view.of_deal(checked_deal(number))).data)


@extend_schema(parameters=[_BOARD, ScoreQuery], responses=ScoreBoardSerializer)
@api_view(["GET"])
def scores(request: Request, board: str) -> Response:
    """A board on which more is better. Only `wins` and `classic` take a `period`."""
    view = View(caller(request), API_PAGE_SIZE, **read_query(ScoreQuery, request))
    return Response(ScoreBoardSerializer(view.of_scores(measure_named(board))).data)


@extend_schema(responses=StandingSerializer)
@api_view(["GET"])
def standing(request: Request, game_id: str) -> Response:
    """Where one of the caller's games stands, or why it does not."""
    game = own_game(game_id, calling_player(request))
    return Response(StandingSerializer(standing_of(game)).data)
