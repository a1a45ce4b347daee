from itertools import groupby
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import caller
from common.errors import ConflictError
from games.analysis.api.callers import asker_of
from games.analysis.askers import helping
from games.analysis.subjects import Subject
from games.engine import Position
from games.races.access import visible_race
from games.races.api.shapes import RunsSerializer
from games.races.models import Entrant, Phase
from games.races.progress import recording_of, track_of
from games.records.models import Game
from games.records.serializers import position_json


@extend_schema(request=None, responses=RunsSerializer)
@api_view(["GET", "POST"])
def runs(request: Request, code: str) -> Response:
    """Every entrant's game in a finished race, to chart and to replay.

    A bot's moves are a solution, so GET leaves them out. POST gives them too, and is help: it
    marks the caller's games on the deal.
    """
    race = visible_race(code, caller(request))
    if race.phase is not Phase.FINISHED:
        raise ConflictError("wrong_phase", "The games are shown once the race has finished.")
    entrants = race.entrants.select_related("player", "game", "ghost__player")
    limit_ms = race.time_limit_s * 1000
    results = [_run_json(e, game, limit_ms) for e in entrants if (game := recording_of(e))]
    bots = [run for run in results if run["game"] is None]
    if bots and request.method == "POST":
        with helping(asker_of(request), Subject(race.deal)):
            return Response({"results": results})
    for run in bots:
        run["commands"] = None
    return Response({"results": results})


def _run_json(entrant: Entrant, game: Game, limit_ms: int) -> dict[str, Any]:
    track = track_of(game)
    points = [(ms, s.home) for ms, s in zip(track.times_ms, track.states, strict=True)]
    changes = [next(same) for _, same in groupby(points, key=lambda point: point[1])]
    return {
        "username": entrant.username,
        "game": entrant.game_id or entrant.ghost_id,
        "start_position": position_json(Position.decode(game.start)),
        "autoplay": game.autoplay,
        "commands": [entry._asdict() for entry in game.entries() if entry.at_ms <= limit_ms],
        "home_over_time": [point for point in changes if point[0] <= limit_ms],
    }
