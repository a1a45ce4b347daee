"""The review of a line: the moves that lost it, undone or not, and those that were wasted."""

import math
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from common.errors import AgainstTheRulesError, ConflictError, TooFastError, UnavailableError
from common.language import number_text
from games.analysis import pool
from games.analysis.help import LONG_SEARCHES, Caller, helping, refuse_in_competition
from games.analysis.matching import Cards
from games.analysis.models import Review
from games.analysis.searches.positions import losing_step, positions_of
from games.analysis.searches.reviews import Route, compare, routes
from games.analysis.takebacks import dead_ends
from games.engine import Move, Play, Position
from games.records.models import Game, Status
from games.solver import Effort

MAX_MOVES = 1000
MAX_SEARCHES = 150
"""A longer line is searched at evenly spaced positions."""
MAX_DEAD_ENDS = 40
MAX_UNDONE = 3

_PIECE = 4
_PIECE_BUDGET = 200_000


def review_game(*, caller: Caller, game: Game) -> dict[str, Any]:
    """Of anyone's finished game. It is computed once, and is help each time it is seen."""
    refuse_in_competition(game)
    if game.status == Status.PLAYING:
        raise ConflictError("still_playing", _("A game can be reviewed once it is over."))
    with helping(caller, Cards.of_game(game)):
        stored = Review.objects.filter(game=game).first()
        if stored is None:
            found = {"findings": _findings(caller, game.as_play())}
            stored, _is_new = Review.objects.get_or_create(game=game, defaults=found)
        if game.undos and "undone" not in stored.findings:
            # Also for a review that release 0.1 stored. Without the solver, the rest still opens.
            with suppress(TooFastError, UnavailableError):
                stored.findings["undone"] = _undone_losing_moves(caller, game)
                stored.save(update_fields=["findings"])
        return {"undone": [], **stored.findings}


def review_line(*, caller: Caller, deal: int | None, play: Play) -> dict[str, Any]:
    with helping(caller, Cards.of(deal, play.start)):
        return {"undone": [], **_findings(caller, play)}


def _findings(caller: Caller, play: Play) -> dict[str, Any]:
    if len(play.done.text.split()) > MAX_MOVES:
        detail = _("A review covers at most %(limit)s moves.") % {"limit": number_text(MAX_MOVES)}
        raise AgainstTheRulesError("too_long", detail)
    caller.count(LONG_SEARCHES)
    with pool.place(caller.asker) as place:
        seen = place.outlook(play)
        last = seen.last_winnable
        points = place.run(compare, play, {} if last is None else _search(place, play, last))
    return {
        "verdict": seen.verdict.value,
        "last_winnable": last,
        "losing_move": last + 1 if last is not None and seen.is_turning_point else None,
        "wasted": sum(point["wasted"] or 0 for point in points),
        "points": points,
    }


def _undone_losing_moves(caller: Caller, game: Game) -> list[dict[str, Any]]:
    """Those that are proved to lose, from the dead ends that had the most moves taken back."""
    start, standing = Position.decode(game.start), [str(move) for move in game.as_play().line()]
    found: dict[tuple[str, ...], dict[str, Any]] = {}
    with pool.place(caller.asker) as place:
        for end in dead_ends(game.entries(), MAX_DEAD_ENDS, MAX_MOVES):
            moves = [Move.parse(entry.command) for entry in end.line]
            losing = place.run(losing_step, start, game.autoplay, moves, _PIECE_BUDGET)
            if losing is None:
                continue
            step, before, line = losing
            if line == standing[:step] or tuple(line) in found:
                continue
            (route,) = place.run(routes, [before], game.autoplay, Effort.NORMAL, pool.BUDGET)
            found[tuple(line)] = {
                "line": line,
                "better": [str(move) for move in route.line or ()] if route else [],
                "at_ms": end.line[step - 1].at_ms,
                "left_at_ms": end.left_at_ms,
            }
            if len(found) == MAX_UNDONE:
                break
    return list(found.values())


def _search(place: pool.Place, play: Play, last: int) -> dict[int, Route | None]:
    positions = positions_of(play)
    found: dict[int, Route | None] = {}

    def look_at(steps: list[int], effort: Effort, budget: int) -> None:
        chosen = [positions[step] for step in steps]
        found.update(
            zip(steps, place.run(routes, chosen, play.autoplay, effort, budget), strict=True)
        )

    # The start gets the search that sets par, and the end the budget that proved it winnable.
    look_at([0], Effort.THOROUGH, pool.BUDGET)
    look_at([last] if last else [], Effort.NORMAL, pool.BUDGET)
    between = list(range(1, last, math.ceil(len(positions) / MAX_SEARCHES)))
    for first in range(0, len(between), _PIECE):
        look_at(between[first : first + _PIECE], Effort.NORMAL, _PIECE_BUDGET)
    return found
