"""Help with the caller's own running game."""

from dataclasses import dataclass

from common.errors import ConflictError
from games.analysis import pool
from games.analysis.askers import Asker, helping
from games.analysis.embargoes import refuse_in_competition
from games.analysis.models import HintLine
from games.analysis.searches import positions
from games.analysis.subjects import Subject
from games.engine import Position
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


def give_hint(*, asker: Asker, game: Game) -> Hint:
    """Two searches could undo each other's first move for ever, so hints keep to one line."""
    _refuse_unless_open(game)
    with helping(asker, Subject.of_game(game)):
        kept = HintLine.objects.filter(game=game).first()
        if kept and game.position in kept.next_moves:
            return Hint(Verdict.WINNABLE, kept.next_moves[game.position])
        position = Position.decode(game.position)
        verdict, moves = pool.run(positions.next_moves, position, game.autoplay, pool.BUDGET)
        if moves:
            HintLine.objects.update_or_create(game=game, defaults={"next_moves": moves})
        return Hint(verdict, moves.get(game.position))


def give_verdict(*, asker: Asker, game: Game) -> Prospect:
    _refuse_unless_open(game)
    with helping(asker, Subject.of_game(game)):
        outlook = pool.run(positions.outlook, game.as_play(), pool.BUDGET)
        if outlook.last_winnable is None:
            return Prospect(outlook.verdict, None)
        return Prospect(outlook.verdict, len(game.done.split()) - outlook.last_winnable)


def _refuse_unless_open(game: Game) -> None:
    refuse_in_competition(game)
    if game.status != Status.PLAYING:
        raise ConflictError("game_over", "This game is over. Its review shows what was possible.")
