"""Questions about a game in progress."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from itertools import chain, islice

from games.engine import Move, Play, Position
from games.engine.transfers import carry
from games.solver import Verdict, judge, solve


@dataclass(frozen=True)
class Outlook:
    verdict: Verdict
    """On the position that the line ends in."""
    last_winnable: int | None
    """After how many steps of the line a win was last proved. None if not even at the start."""
    is_turning_point: bool
    """The step after that one is proved to lose, rather than merely undecided."""


def outlook(play: Play, judge_step: Callable[[int], Verdict]) -> Outlook:
    """It runs in the server, so that each `verdict_after` that it asks for is a turn of its own."""
    after, last = cache(judge_step), len(play.done.text.split())
    if (verdict := after(last)) is Verdict.WINNABLE:
        return Outlook(verdict, last, is_turning_point=False)
    # Whatever follows a lost position is lost, so the line has one turning point.
    turn = bisect_left(range(last), True, key=lambda steps: after(steps) is not Verdict.WINNABLE)
    if turn == 0:
        return Outlook(verdict, None, is_turning_point=False)
    return Outlook(verdict, turn - 1, after(turn) is Verdict.LOST)


def verdict_after(play: Play, steps: int, budget: int) -> Verdict:
    transfers = chain.from_iterable(islice(play.done, steps))
    return judge(reduce(carry, transfers, play.start), budget=budget)


def losing_step(
    start: Position, autoplay: bool, moves: list[Move], budget: int
) -> tuple[int, Position, list[str]] | None:
    """If a move is proved to lose: its number, the position before it, and the line up to it."""
    play = Play.begin(start, autoplay=autoplay).apply_all(moves)
    seen = outlook(play, lambda steps: verdict_after(play, steps, budget))
    if seen.last_winnable is None or not seen.is_turning_point:
        return None
    step = seen.last_winnable + 1
    return step, positions_of(play)[step - 1], [str(move) for move in play.line()[:step]]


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
