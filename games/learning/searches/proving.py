"""Whether a position is a puzzle. Each function proves every answer, or returns None."""

import hashlib
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NotRequired, TypedDict

from games.engine import Move, Play, Position, legal_moves
from games.solver import Effort, Verdict, dead_end, judge, solve, win_within

SAVE, FINISH, MISTAKE = "save", "finish", "mistake"

BUDGET = 50_000
"""Positions for one verdict. A position that needs more is passed over."""
_SHORTEST_BUDGET = 4000
_FEWEST_CHOICES = 3


class Refutation(TypedDict):
    positions: int
    line: str


class Proof(TypedDict):
    """All that an attempt is judged and answered by. Moves are as `choices` spells them."""

    answers: dict[str, str]
    """Each right first move, and a line that wins after it."""
    losing: NotRequired[dict[str, Refutation]]


@dataclass(frozen=True)
class Find:
    kind: str
    position: str
    goal: int | None
    rating: int
    """A first guess, which attempts then correct."""
    proof: Proof

    def name(self, salt: str = "") -> str:
        """The same on every site, so that no position is stored twice."""
        return hashlib.sha256(f"{self.kind} {self.position} {salt}".encode()).hexdigest()[:12]


def after(position: Position, move: Move) -> Position:
    return Play.begin(position).apply(move).position


def outcome(position: Position) -> tuple[object, ...]:
    """The same for positions that differ only in which cell or column holds what."""
    return frozenset(position.columns), frozenset(position.cells), position.foundations


def choices(position: Position) -> dict[Move, Position]:
    """Every legal move and where it leads. The first empty cell or column stands for them all."""
    empty = {name for name, pile in _piles(position) if not pile}
    first: dict[tuple[str, str, int | None], Move] = {}
    for move in legal_moves(position):
        where = move.destination
        if where in empty:
            where = "column" if where.isdigit() else "cell"
        first.setdefault((move.source, where, move.count), move)
    return {move: after(position, move) for move in first.values()}


def marks_time(before: Position, reached: Position) -> bool:
    """No card went home and none came off a card that it did not build on: only those are final."""
    return before.cards_home == reached.cards_home and _breaks(before) == _breaks(reached)


def prove_save(position: Position) -> Find | None:
    """Most moves lose, and no move that only marks time keeps the win."""
    if judge(position, budget=BUDGET) is not Verdict.WINNABLE:
        return None
    reached = choices(position)
    if len(reached) < _FEWEST_CHOICES or not (winning := _winning(reached)):
        return None
    if 2 * len(winning) >= len(reached) or any(marks_time(position, reached[m]) for m in winning):
        return None
    return _with_reasons(SAVE, position, reached, answers=winning, winning=winning)


def prove_mistake(position: Position) -> Find | None:
    """A player's own. They nearly always have a move that marks time, which is then no answer."""
    reached = choices(position)
    winning = _winning(reached) or []
    answers = [move for move in winning if not marks_time(position, reached[move])]
    if not answers or len(winning) == len(reached):
        return None
    return _with_reasons(MISTAKE, position, reached, answers=answers, winning=winning)


def prove_finish(position: Position, at_most: int) -> Find | None:
    """The fewest moves that win are proved, and most first moves waste one."""
    goal = at_most
    while goal > 1 and (shorter := win_within(position, goal - 1, budget=_SHORTEST_BUDGET)).line:
        goal = shorter.moves
    if goal == 1 or shorter.verdict is not Verdict.LOST:
        return None
    reached, answers = choices(position), {}
    for move, there in reached.items():
        rest = win_within(there, goal - 1, budget=_SHORTEST_BUDGET)
        if rest.verdict is Verdict.UNKNOWN:
            return None
        if rest.line:
            answers[str(move)] = _written(rest.line)
    if not answers or 2 * len(answers) >= len(reached):
        return None
    rating = 350 + 130 * goal + 70 * math.log2(len(reached) / len(answers))
    return Find(FINISH, position.encode(), goal, round(rating), {"answers": answers})


def _winning(reached: dict[Move, Position]) -> list[Move] | None:
    """None if any move is undecided."""
    verdicts = {move: judge(there, budget=BUDGET) for move, there in reached.items()}
    if Verdict.UNKNOWN in verdicts.values():
        return None
    return [move for move, verdict in verdicts.items() if verdict is Verdict.WINNABLE]


def _with_reasons(
    kind: str,
    position: Position,
    reached: dict[Move, Position],
    *,
    answers: list[Move],
    winning: list[Move],
) -> Find:
    losing: dict[str, Refutation] = {}
    for move, there in reached.items():
        if move not in winning:
            end = dead_end(there, budget=BUDGET)
            assert end
            losing[str(move)] = {"positions": end.positions, "line": _written(end.line)}
    lines = {
        str(move): _written(solve(reached[move], effort=Effort.QUICK, budget=BUDGET).line)
        for move in answers
    }
    # A wrong move tempts for as long as play can go on after it.
    depth = math.log2(max(each["positions"] for each in losing.values()))
    rating = 650 + 85 * depth + 150 * math.log2(len(losing) / len(answers))
    return Find(kind, position.encode(), None, round(rating), {"answers": lines, "losing": losing})


def _piles(position: Position) -> list[tuple[str, bool]]:
    held = [*map(bool, position.columns), *(card is not None for card in position.cells)]
    return list(zip("12345678abcd", held, strict=False))


def _breaks(position: Position) -> int:
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return sum(not card.builds_on(under) for under, card in pairs)


def _written(line: tuple[Move, ...]) -> str:
    return " ".join(map(str, line))
