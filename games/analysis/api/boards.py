"""Deals, pasted boards and pasted solutions. All of it is open to visitors."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.fields import Field
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from accounts.players import player_or_new_guest
from common.api import validated
from common.errors import MalformedError, NotFoundError
from games import engine
from games.analysis import serializers, text
from games.analysis.facts import facts_of
from games.analysis.help import LONG_SEARCHES, Caller
from games.analysis.hints import give_solution
from games.analysis.pastes import import_game, read_paste, refuse_to_copy, translated
from games.analysis.payloads import study_json
from games.analysis.reviews import review_line
from games.records.payloads import game_json, position_json
from games.records.refusals import explained
from games.records.serializers import GiveUpSerializer
from games.solver import Verdict


@extend_schema(responses=serializers.FactsSerializer)
@api_view(["GET"])
def facts(request: Request, number: int) -> Response:
    """Whether a deal can be won, its par and its difficulty. None of this counts as help."""
    try:
        engine.deal(number)
    except engine.NoSuchDealError as error:
        raise NotFoundError(error.code, explained(error)) from None
    asking = Caller.of(request)
    asking.count(LONG_SEARCHES)
    return Response(serializers.FactsSerializer(facts_of(number, asking.asker)).data)


@extend_schema(request=serializers.PasteSerializer, responses=serializers.AnalysisSerializer)
@api_view(["POST"])
def analysis(request: Request) -> Response:
    """Solve a deal or a board. This is help: it marks the caller's games on the deal."""
    paste = _paste_in(request)
    found = give_solution(caller=Caller.of(request), deal=paste.deal, play=paste.play)
    return Response(
        {
            "verdict": found.verdict,
            "solution": [str(move) for move in found.line],
            "moves": found.moves if found.verdict is Verdict.WINNABLE else None,
            "autoplay": paste.play.autoplay,
            **position_json(paste.play.position),
            "deal": paste.deal,
        }
    )


@extend_schema(request=serializers.PasteSerializer, responses=serializers.ReviewSerializer)
@api_view(["POST"])
def review(request: Request) -> Response:
    """A pasted line against the solver. This is help."""
    paste = _paste_in(request)
    return Response(review_line(caller=Caller.of(request), deal=paste.deal, play=paste.play))


@extend_schema(request=serializers.PasteSerializer, responses=serializers.PreviewSerializer)
@api_view(["POST"])
def preview(request: Request) -> Response:
    """How a board and a solution are read. Nothing is solved, stored or marked."""
    paste = _paste_in(request)
    reached = paste.play.position
    return Response(
        {
            **study_json(paste.deal, paste.play),
            "position_text": None if reached.is_won else text.write_board(reached),
            "game_text": text.write_record(paste.play, paste.deal),
            **_reading_json(paste.reading),
            "notes": _notes(paste),
            "alternatives": [_reading_json(reading) for reading in paste.alternatives],
        }
    )


@extend_schema(
    request=serializers.NewImportSerializer, responses={201: serializers.ImportSerializer}
)
@api_view(["POST"])
def imports(request: Request) -> Response:
    """Make an unranked game of a solution or a board. A visitor becomes a guest.

    Unless the moves win, the game is left to play on, and the caller's running one is abandoned.
    A 422 gives the `index` of the move at fault.
    """
    paste = _paste_in(request)
    if paste.reading is None and request.data.get("board") is None:
        raise MalformedError("malformed", f"solution: {Field.default_error_messages['required']}")
    refuse_to_copy(paste, caller(request))
    give_up = validated(GiveUpSerializer, request.data)["give_up"]
    game = import_game(player=player_or_new_guest(request), paste=paste, give_up=give_up)
    answer = {**game_json(game), **_reading_json(paste.reading), "notes": _notes(paste)}
    return Response(answer, status=201)


def _reading_json(reading: text.Reading | None) -> dict[str, Any]:
    return {"reading": reading, "reading_description": reading and translated(reading.description)}


def _notes(paste: text.PastedGame) -> list[str]:
    return [translated(note) for note in paste.notes]


def _paste_in(request: Request) -> text.PastedGame:
    pasted = validated(serializers.PasteSerializer, request.data)
    return read_paste(caller=Caller.of(request), **pasted)
