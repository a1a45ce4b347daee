"""The things that a list of moves can mean, and which of them plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.analysis.text.lines import PasteError
from games.analysis.text.messages import Message, _
from games.analysis.text.notations import CardMove, Written
from games.engine import IllegalMoveError, Move, Play, Position, with_longest_run

_MOST_TRIES = 4000


class Reading(StrEnum):
    """What a bare move into an empty column takes, and whether safe cards go home unwritten."""

    LONGEST_RUN = "longest-run"
    ONE_CARD = "one-card"
    LONGEST_RUN_MANUAL = "longest-run-manual"
    ONE_CARD_MANUAL = "one-card-manual"
    ANY_RUN = "any-run"
    ANY_RUN_MANUAL = "any-run-manual"

    @property
    def autoplay(self) -> bool:
        return not self.endswith("-manual")

    @property
    def takes_longest_run(self) -> bool:
        return self.startswith("longest-run")

    @property
    def takes_any_run(self) -> bool:
        return self.startswith("any-run")

    @property
    def automatic_moves(self) -> Message:
        if self.autoplay:
            # Translators: This and those like it are whole statements that follow a colon.
            return _("automatic moves are left out")
        return _("automatic moves are written out")

    @property
    def description(self) -> Message:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    # Translators: A bare move is written without the number of cards that it takes.
    Reading.LONGEST_RUN: _(
        "automatic moves are left out, and a bare move to an empty column takes the longest run"
    ),
    Reading.LONGEST_RUN_MANUAL: _(
        "automatic moves are written out, and a bare move to an empty column takes the longest run"
    ),
    Reading.ONE_CARD: _(
        "automatic moves are left out, and a bare move to an empty column takes one card"
    ),
    Reading.ONE_CARD_MANUAL: _(
        "automatic moves are written out, and a bare move to an empty column takes one card"
    ),
    Reading.ANY_RUN: _(
        "automatic moves are left out, "
        "and a bare move to an empty column takes as many cards as the later moves need"
    ),
    Reading.ANY_RUN_MANUAL: _(
        "automatic moves are written out, "
        "and a bare move to an empty column takes as many cards as the later moves need"
    ),
}


class UnplayableError(PasteError):
    """Moves that can be read, and break the rules however they are read."""

    def __init__(self, code: str, message: Message, line: int, index: int) -> None:
        super().__init__(code, message, line)
        self.index = index


@dataclass(frozen=True)
class Replayed:
    reading: Reading
    play: Play
    alternatives: tuple[Reading, ...] = ()
    """Readings that play just as well, and end somewhere else."""


def replay(
    start: Position,
    moves: Sequence[Written],
    likely: Sequence[Reading],
    unlikely: Sequence[Reading] = (),
) -> Replayed:
    """The first reading that wins, or failing that the first likely one whose moves are legal."""
    plays: dict[Reading, list[Play]] = {}
    faults: dict[Reading, PasteError] = {}
    for each in sorted([*likely, *unlikely], key=lambda each: each.takes_any_run):
        try:
            plays[each] = _plays(start, moves, each)
        except PasteError as fault:
            faults[each] = fault
        for play in plays.get(each, []):
            if play.position.is_won:
                return Replayed(each, play)
    by_ending: dict[Position, Reading] = {}
    for each in filter(plays.__contains__, likely):
        if len(plays[each]) > 1:
            raise _lacks_counts()
        by_ending.setdefault(plays[each][0].position, each)
    if not by_ending:
        raise max(map(faults.__getitem__, likely), key=lambda fault: getattr(fault, "index", 0))
    first, *others = by_ending.values()
    return Replayed(first, plays[first][0], tuple(others))


def _plays(start: Position, moves: Sequence[Written], reading: Reading) -> list[Play]:
    """One for each position in which the moves can end."""
    plays, tries = [Play.begin(start, autoplay=reading.autoplay)], 0
    for index, (move, line, text, _notation) in enumerate(moves):
        reached: dict[Position, Play] = {}
        refusals: list[IllegalMoveError | PasteError] = []
        for play in plays:
            try:
                for meant in _meanings(play.position, move, reading):
                    tries += 1
                    after = play.apply(meant)
                    reached.setdefault(after.position, after)
            except (IllegalMoveError, PasteError) as refusal:
                refusals.append(refusal)
        if not reached:
            first = refusals[0]
            # Translators: %(move)s is as it was written, such as 3a. %(reason)s is a sentence.
            message = _(
                "Move %(number)s, %(move)s, cannot be played. %(reason)s",
                number=index + 1,
                move=text,
                reason=first.message if isinstance(first, PasteError) else first,
            )
            raise UnplayableError(str(first.code), message, line, index)
        if tries > _MOST_TRIES:
            raise _lacks_counts()
        plays = list(reached.values())
    return plays


def _meanings(position: Position, move: Move | CardMove, reading: Reading) -> list[Move]:
    if isinstance(move, CardMove):
        return [move.in_position(position)]
    longest = with_longest_run(position, move)
    if reading.takes_any_run and longest != move:
        return [replace(move, count=count) for count in range(longest.count or 1, 0, -1)]
    return [longest if reading.takes_longest_run else move]


def _lacks_counts() -> PasteError:
    message = _(
        "The moves do not say how many cards go into an empty column, and they play in more than "
        "one way. Write the count, like 26v4. fc-solve does with -snx."
    )
    return PasteError("ambiguous_moves", message)
