"""Questions about a game in progress."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from games.engine import Play, Position
from games.engine.transfers import carry
from games.solver import Verdict, solve


@dataclass(frozen=True)
class Outlook:
    verdict: Verdict
    """On the position that the line ends in."""
    last_winnable: int | None
    """After how many steps of the line a win was last proved. None if not even at the start."""
    is_turning_point: bool
    """The step after that one is proved to lose, rather than merely undecided."""


def outlook(play: Play, judge: Callable[[Position], Verdict]) -> Outlook:
    """It runs in the server, so that each position judged is a turn of its own."""
    verdict = judge(play.position)
    positions = positions_of(play)
    if verdict is Verdict.WINNABLE:
        return Outlook(verdict, len(positions) - 1, is_turning_point=False)
    verdicts: dict[Position, Verdict] = {play.position: verdict}

    def is_past_saving(position: Position) -> bool:
        if position not in verdicts:
            verdicts[position] = judge(position)
        return verdicts[position] is not Verdict.WINNABLE

    # Whatever follows a lost position is lost, so the line has one turning point.
    turn = bisect_left(positions, True, key=is_past_saving)
    if turn == 0:
        return Outlook(verdict, None, is_turning_point=False)
    return Outlook(verdict, turn - 1, verdicts[positions[turn]] is Verdict.LOST)


def positions_of(play: Play) -> list[Position]:
    """The start, then the position after each move that stands."""
    positions = [play.start]
    for step in play.done:
        positions.append(reduce(carry, step, positions[-1]))
    return positions


def next_moves(position: Position, autoplay: bool, budget: int) -> tuple[Verdict, dict[str, str]]:
    """A winning line, as the move to play in each encoded position along it."""
    solution = solve(position, autoplay=autoplay, budget=budget)
    play, moves = Play.begin(position, autoplay=autoplay), {}
    for move in solution.line:
        moves[play.position.encode()] = str(move)
        play = play.apply(move)
    return solution.verdict, moves
