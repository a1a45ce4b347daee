"""A line as the analysis board takes it."""

from typing import Any

from games.analysis.facts import known_pars
from games.analysis.text import write_board
from games.engine import Play
from games.records.payloads import position_json


def study_json(deal: int | None, play: Play) -> dict[str, Any]:
    return {
        "deal": deal,
        "start_position": position_json(play.start),
        "board": write_board(play.start),
        "line": [str(move) for move in play.line()],
        "autoplay": play.autoplay,
        "par": known_pars([deal]).get(deal or 0),
    }
