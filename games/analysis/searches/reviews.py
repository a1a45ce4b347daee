"""Holding a played line against the solver's, position by position."""

from dataclasses import dataclass
from itertools import accumulate
from typing import TypedDict

from games.engine import Move, Play, Position
from games.engine.notation import CELL_NAMES, COLUMN_NAMES
from games.solver import Effort, Verdict, solve


@dataclass(frozen=True)
class Route:
    """A way to win from some position."""

    moves: int
    line: tuple[Move, ...] | None
    """None where it goes on with the move that was played."""


class Point(TypedDict):
    move: str | None
    moves: int
    remaining: int | None
    wasted: int | None
    better: list[str] | None


def routes(
    positions: list[Position], autoplay: bool, effort: Effort, budget: int
) -> list[Route | None]:
    solutions = (solve(each, effort=effort, autoplay=autoplay, budget=budget) for each in positions)
    return [
        Route(found.moves, found.line) if found.verdict is Verdict.WINNABLE else None
        for found in solutions
    ]


def compare(play: Play, found: dict[int, Route | None]) -> list[Point]:
    """A point for the start and one after each move, from routes found at some of them.

    Each search is a separate estimate, so neighbours lend each other their lines. That way
    following the solver never counts as waste, and waste is never negative.
    """
    line = play.line()
    states = list(
        accumulate(line, Play.apply, initial=Play.begin(play.start, autoplay=play.autoplay))
    )
    best = [found.get(step) for step in range(len(states))]
    if play.position.is_won:
        best[-1] = Route(0, ())
    for step in range(len(line)):
        best[step + 1] = _shorter(best[step + 1], _rest(best[step], states[step], states[step + 1]))
    for step in reversed(range(len(line))):
        if after := best[step + 1]:
            cost = states[step + 1].moves - states[step].moves
            best[step] = _shorter(Route(cost + after.moves, None), best[step])

    totals = [
        state.moves + route.moves if route else None
        for state, route in zip(states, best, strict=True)
    ]
    return [
        Point(
            move=None if move is None else str(move),
            moves=state.moves,
            remaining=route.moves if route else None,
            wasted=None if total is None or before is None else total - before,
            better=list(map(str, route.line)) if route and route.line else None,
        )
        for move, state, route, total, before in zip(
            [None, *line], states, best, totals, [None, *totals], strict=False
        )
    ]


def _shorter(first: Route | None, second: Route | None) -> Route | None:
    return min(filter(None, (first, second)), key=lambda route: route.moves, default=None)


def _rest(route: Route | None, before: Play, after: Play) -> Route | None:
    """What is left of a route, if the player made its first move, in whichever cell or column."""
    if route is None or not route.line:
        return None
    expected = before.apply(route.line[0])
    names = _renaming(expected.position, after.position)
    if names is None:
        return None
    line = tuple(
        Move(names[move.source], names.get(move.destination, move.destination), move.count)
        for move in route.line[1:]
    )
    return Route(route.moves - (expected.moves - before.moves), line)


def _renaming(ours: Position, theirs: Position) -> dict[str, str] | None:
    """Their name for each of our piles, if the positions differ only in the order of piles."""
    in_order = [_piles(ours), _piles(theirs)]
    if [cards for cards, _ in in_order[0]] != [cards for cards, _ in in_order[1]]:
        return None
    return {our: their for (_, our), (_, their) in zip(*in_order, strict=True)}


def _piles(position: Position) -> list[tuple[str, str]]:
    columns = zip(map(str, position.columns), COLUMN_NAMES, strict=True)
    return sorted([*columns, *zip(map(str, position.cells), CELL_NAMES, strict=False)])
