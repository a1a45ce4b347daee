"""Hints and verdicts for a running game, and solutions for a deal or a board."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.errors import ConflictError
from games import solver
from games.analysis import pool
from games.analysis.facts import facts_of
from games.analysis.help import LONG_SEARCHES, Caller, helping, refuse_in_competition
from games.analysis.matching import Cards
from games.analysis.models import HintLine
from games.analysis.searches import positions
from games.analysis.turns import HINTS
from games.engine import MAX_CELLS, Move, Play, Position
from games.records.models import Game, Status
from games.solver import Verdict


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: str | None


@dataclass(frozen=True)
class Prospect:
    verdict: Verdict
    undos: int | None
    """Back to the last position that is proved winnable. None if there is none."""


def give_hint(*, caller: Caller, game: Game) -> Hint:
    """Two searches could undo each other's first move for ever, so hints keep to one line."""
    _refuse_unless_open(game)
    with helping(caller, Cards.of_game(game)):
        kept = HintLine.objects.filter(game=game).first()
        if kept and game.position in kept.next_moves:
            return Hint(Verdict.WINNABLE, kept.next_moves[game.position])
        position = Position.decode(game.position)
        with pool.place(caller.asker, HINTS) as place:
            verdict, moves = place.run(positions.next_moves, position, game.autoplay, pool.BUDGET)
        if moves:
            HintLine.objects.update_or_create(game=game, defaults={"next_moves": moves})
        return Hint(verdict, moves.get(game.position))


def give_verdict(*, caller: Caller, game: Game) -> Prospect:
    _refuse_unless_open(game)
    with helping(caller, Cards.of_game(game)), pool.place(caller.asker, HINTS) as place:
        outlook = place.outlook(game.as_play())
        if outlook.last_winnable is None:
            return Prospect(outlook.verdict, None)
        return Prospect(outlook.verdict, len(game.done.split()) - outlook.last_winnable)


def _refuse_unless_open(game: Game) -> None:
    refuse_in_competition(game)
    if game.status != Status.PLAYING:
        raise ConflictError(
            "game_over", _("This game is over. Its review shows what was possible.")
        )


def forget_the_hints(game: Game) -> None:
    if game.assisted:
        HintLine.objects.filter(game=game).delete()


def give_solution(*, caller: Caller, deal: int | None, play: Play) -> solver.Solution:
    """From where `play` stands. For a fresh deal it is the line that sets par."""
    with helping(caller, Cards.of(deal, play.start)):
        caller.count(LONG_SEARCHES)
        if deal and play.autoplay and not play.done and len(play.start.cells) == MAX_CELLS:
            facts = facts_of(deal, caller.asker)
            line = tuple(map(Move.parse, facts.line.split()))
            return solver.Solution(solver.Verdict(facts.verdict), line, facts.par or 0)
        with pool.place(caller.asker) as place:
            return place.run(
                solver.solve,
                play.position,
                effort=solver.Effort.THOROUGH,
                autoplay=play.autoplay,
                budget=pool.BUDGET,
            )
