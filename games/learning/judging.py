"""Holding an answer against a puzzle's stored proof. Nothing here searches."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.errors import AgainstTheRulesError, MalformedError
from games.engine import IllegalMoveError, Move, NotationError, Play, Position
from games.learning.models import Kind, Puzzle
from games.learning.searches.proving import Refutation, after, outcome
from games.records.refusals import explained


@dataclass(frozen=True)
class Judgement:
    solved: bool
    moves: list[str]
    line: list[str]
    """Wins from the puzzle's position, where a line may be shown; else only the right move."""
    refutation: tuple[int, list[str]] | None = None
    """For a move that loses: how many positions can follow, and a line that begins with it."""


def judge_answer(puzzle: Puzzle, moves: Sequence[str]) -> Judgement:
    """No moves at all give the puzzle up. An answer that is refused costs nothing."""
    start, answers = Position.decode(puzzle.position), puzzle.proof["answers"]
    if puzzle.kind != Kind.FINISH and len(moves) > 1:
        raise MalformedError("malformed", "move: " + _("This puzzle is answered with one move."))
    play = _played(start, moves)
    spelt = [str(move) for move in play.line()]
    best = next(iter(answers))
    if not moves:
        return Judgement(False, spelt, _line(best, answers[best]))

    if puzzle.goal:
        if not play.position.is_won and play.moves < puzzle.goal:
            detail = ngettext(
                "Send the whole line as `moves`: %(count)s move that wins.",
                "Send the whole line as `moves`: %(count)s moves that win.",
                puzzle.goal,
            )
            raise AgainstTheRulesError("unfinished", detail % {"count": puzzle.goal})
        solved = play.position.is_won and play.moves <= puzzle.goal
        return Judgement(solved, spelt, spelt if solved else _line(best, answers[best]))

    losing: dict[str, Refutation] = puzzle.proof["losing"]
    for move in (*answers, *losing):
        if outcome(after(start, Move.parse(move))) != outcome(play.position):
            continue
        if move in answers:
            return Judgement(True, spelt, _line(move, answers[move]))
        refutation = losing[move]["positions"], _line(move, losing[move]["line"])
        return Judgement(False, spelt, _line(best, answers[best]), refutation)
    raise AgainstTheRulesError(
        "marks_time",
        _("That move only marks time. Find one that digs a card out for good, or sends one home."),
    )


def _played(start: Position, moves: Sequence[str]) -> Play:
    play = Play.begin(start)
    for index, move in enumerate(moves):
        try:
            play = play.apply(Move.parse(move))
        except NotationError as error:
            raise MalformedError(error.code, explained(error), index=index) from None
        except IllegalMoveError as error:
            raise AgainstTheRulesError(error.code, explained(error), index=index) from None
    return play


def _line(first: str, rest: str) -> list[str]:
    return [first, *rest.split()]
