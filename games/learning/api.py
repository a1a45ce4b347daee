"""Puzzles. A visitor who takes one or answers one becomes a guest."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller, calling_player
from accounts.players import player_or_new_guest
from common.api import validated
from games.analysis.help import Caller
from games.learning import payloads, serializers
from games.learning.judging import judge_answer
from games.learning.services import answering, choosing, rushing


@extend_schema(request=serializers.NextPuzzleSerializer, responses=serializers.PuzzleSerializer)
@api_view(["POST"])
def next_puzzle(request: Request) -> Response:
    """One near the caller's rating that they have not tried. It is help with no deal."""
    asked = validated(serializers.NextPuzzleSerializer, request.data)
    chosen = choosing.next_puzzle(player=player_or_new_guest(request), **asked)
    return Response(payloads.puzzle_json(chosen))


@extend_schema(responses=serializers.PuzzleAsLeftSerializer)
@api_view(["GET"])
def puzzle(request: Request, puzzle_id: str) -> Response:
    """A puzzle, with the caller's answer if they have given one."""
    viewer = caller(request)
    shown = choosing.visible_puzzle(puzzle_id, viewer)
    return Response(payloads.puzzle_as_left_json(shown, viewer))


@extend_schema(request=serializers.AnswerSerializer, responses=serializers.PuzzleResultSerializer)
@api_view(["POST"])
def attempt(request: Request, puzzle_id: str) -> Response:
    """Every answer is judged, and the first is rated. An illegal move is no answer."""
    tried = choosing.visible_puzzle(puzzle_id, caller(request))
    Caller.of(request).count(choosing.PUZZLES)
    judgement = judge_answer(tried, validated(serializers.AnswerSerializer, request.data)["moves"])
    player = player_or_new_guest(request)
    is_first = answering.record_answer(player=player, puzzle=tried, judgement=judgement, rated=True)
    return Response(payloads.result_json(tried.attempts.get(player=player), judgement, is_first))


@extend_schema(responses=serializers.DailyPuzzleSerializer)
@api_view(["GET"])
def daily(request: Request) -> Response:
    """Today's puzzle, the same for everyone. It is answered like any other."""
    return Response(payloads.daily_json(choosing.daily_puzzle(), caller(request)))


@extend_schema(responses=serializers.PuzzleProgressSerializer)
@api_view(["GET"])
def progress(request: Request) -> Response:
    """The caller's puzzle rating, and their latest rated answers."""
    return Response(payloads.progress_json(caller(request)))


@extend_schema(responses=serializers.MistakesSerializer)
@api_view(["GET"])
def mistakes(request: Request) -> Response:
    """The caller's games in which a losing move has been found, newest first. This is not help."""
    return Response({"results": payloads.mistakes_json(caller(request))})


@extend_schema(request=None, responses=serializers.PuzzleAsLeftSerializer)
@api_view(["POST"])
def open_mistake(request: Request, puzzle_id: str) -> Response:
    """This is help: it marks the caller's running and later games on the deal."""
    player = calling_player(request)
    opened = choosing.open_mistake(caller=Caller.of(request), player=player, puzzle_id=puzzle_id)
    return Response(payloads.puzzle_as_left_json(opened, player))


@extend_schema(methods=["GET"], responses=serializers.LatestRushSerializer)
@extend_schema(
    methods=["POST"],
    request=None,
    responses={200: serializers.RushSerializer, 201: serializers.RushSerializer},
)
@api_view(["GET", "POST"])
def rush(request: Request) -> Response:
    """The caller's latest rush. POST starts one, unless one is running."""
    if request.method == "GET":
        return _latest_rush(request)
    started, is_new = rushing.start_rush(player=player_or_new_guest(request))
    return Response(payloads.rush_json(started), status=201 if is_new else 200)


@extend_schema(request=serializers.RushAnswerSerializer, responses=serializers.RushSerializer)
@api_view(["POST"])
def rush_answer(request: Request) -> Response:
    """Answer the running rush's puzzle. It is not rated."""
    answer = validated(serializers.RushAnswerSerializer, request.data)
    answered = rushing.answer_in_rush(player=calling_player(request), **answer)
    return Response(payloads.rush_json(answered))


@extend_schema(request=None, responses=serializers.LatestRushSerializer)
@api_view(["POST"])
def rush_stop(request: Request) -> Response:
    """End the running rush early. Its score stands."""
    rushing.stop_rush(player=calling_player(request))
    return _latest_rush(request)


def _latest_rush(request: Request) -> Response:
    latest = (player := caller(request)) and rushing.latest_rush(player)
    return Response({"rush": latest and payloads.rush_json(latest)})
