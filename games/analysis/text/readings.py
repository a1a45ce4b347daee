"""The four things that a list of moves can mean, and which of them plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.analysis.text.lines import PasteError
from games.analysis.text.moves import Written
from games.engine import IllegalMoveError, Play, Position, with_longest_run


class Reading(StrEnum):
    """What a bare move into an empty column takes, and whether safe cards go home unwritten."""

    LONGEST_RUN = "longest-run"
    ONE_CARD = "one-card"
    LONGEST_RUN_MANUAL = "longest-run-manual"
    ONE_CARD_MANUAL = "one-card-manual"

    @property
    def autoplay(self) -> bool:
        return self in (Reading.LONGEST_RUN, Reading.ONE_CARD)

    @property
    def takes_longest_run(self) -> bool:
        return self in (Reading.LONGEST_RUN, Reading.LONGEST_RUN_MANUAL)

    @property
    def description(self) -> str:
        automatic = "left out" if self.autoplay else "written out"
        takes = "the longest run" if self.takes_longest_run else "one card"
        return f"automatic moves are {automatic}, and a bare move to an empty column takes {takes}"


class UnplayableError(PasteError):
    """Moves that can be read, and break the rules however they are read."""

    def __init__(self, code: str, message: str, line: int, index: int) -> None:
        super().__init__(code, message, line)
        self.index = index


@dataclass(frozen=True)
class Replayed:
    reading: Reading
    play: Play
    alternatives: tuple[Reading, ...] = ()
    """Readings that play just as well, and end somewhere else."""


def replay(start: Position, moves: Sequence[Written], reading: Reading | None = None) -> Replayed:
    """The first reading that wins, or failing that the first in which every move is legal."""
    # Whoever writes a count on one move does so on every run.
    has_counts = any(written.move.count for written in moves)
    likely_first = sorted(Reading, key=lambda each: has_counts and each.takes_longest_run)
    plays: dict[Reading, Play] = {}
    faults: list[UnplayableError] = []
    for each in [reading] if reading else likely_first:
        try:
            plays[each] = _play(start, moves, each)
        except UnplayableError as fault:
            faults.append(fault)
            continue
        if plays[each].position.is_won:
            return Replayed(each, plays[each])
    if not plays:
        raise max(faults, key=lambda fault: fault.index)
    by_ending: dict[Position, Reading] = {}
    for each, play in plays.items():
        by_ending.setdefault(play.position, each)
    first, *others = by_ending.values()
    return Replayed(first, plays[first], tuple(others))


def _play(start: Position, moves: Sequence[Written], reading: Reading) -> Play:
    play = Play.begin(start, autoplay=reading.autoplay)
    for index, (move, line) in enumerate(moves):
        meant = with_longest_run(play.position, move) if reading.takes_longest_run else move
        try:
            play = play.apply(meant)
        except IllegalMoveError as refusal:
            message = f"Move {index + 1}, {move}, cannot be played. {refusal}"
            raise UnplayableError(refusal.code, message, line, index) from None
    return play
