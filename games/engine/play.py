"""A game in progress: a command takes one immutable state and returns the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from games.engine.cards import SUITS
from games.engine.errors import IllegalMoveError, Reason
from games.engine.history import Step, Steps
from games.engine.notation import COLUMN_NAMES, HOME, Command, Control, Move
from games.engine.positions import Position
from games.engine.rules import auto_play, goes_home_by_itself, resolve
from games.engine.transfers import Transfer, cards_in, carry


@dataclass(frozen=True, slots=True)
class Play:
    start: Position
    position: Position
    autoplay: bool = True
    moves: int = 0
    """The move count of the line that stands."""
    done: Steps = field(default_factory=Steps)
    undone: Steps = field(default_factory=Steps)

    @classmethod
    def begin(cls, start: Position, *, autoplay: bool = True) -> Self:
        """Nothing goes home by itself before the first move: published solutions count on it."""
        return cls(start, start, autoplay)

    def apply(self, command: Command) -> Self:
        if self.position.is_won:
            raise IllegalMoveError(Reason.ALREADY_WON, "The game is already won.")
        match command:
            case Move():
                return self._move(command)
            case Control.UNDO:
                return self._undo()
            case Control.REDO:
                return self._redo()
            case Control.RESTART:
                return self.begin(self.start, autoplay=self.autoplay)

    def apply_all(self, commands: Iterable[Command]) -> Self:
        return reduce(type(self).apply, commands, self)

    def line(self) -> list[Move]:
        """The moves that stand, each in its shortest spelling."""
        position, line = self.start, []
        for step in self.done:
            line.append(_as_move(position, step[0]))
            position = reduce(carry, step, position)
        return line

    def _move(self, move: Move) -> Self:
        transfer = resolve(self.position, move)
        position = carry(self.position, transfer)
        step: Step = (transfer,)
        if self.autoplay:
            position, sent_home = auto_play(position)
            step += sent_home
        return self._advance(step, position, undone=Steps())

    def _redo(self) -> Self:
        if not self.undone:
            raise IllegalMoveError(Reason.NOTHING_TO_REDO, "There is nothing to redo.")
        undone, step = self.undone.pop()
        return self._advance(step, reduce(carry, step, self.position), undone=undone)

    def _advance(self, step: Step, position: Position, *, undone: Steps) -> Self:
        moves = self.moves + _cost(self.position, step[0])
        return replace(
            self, position=position, moves=moves, done=self.done.push(step), undone=undone
        )

    def _undo(self) -> Self:
        if not self.done:
            raise IllegalMoveError(Reason.NOTHING_TO_UNDO, "There is nothing to undo.")
        done, step = self.done.pop()
        position = reduce(carry, (transfer.reversed() for transfer in step[::-1]), self.position)
        moves = self.moves - _cost(position, step[0])
        return replace(
            self, position=position, moves=moves, done=done, undone=self.undone.push(step)
        )


def _cost(before: Position, transfer: Transfer) -> int:
    """A card that auto-play would have taken is free, so counts compare with auto-play off."""
    card = cards_in(before, transfer.source)[-1]
    return 0 if transfer.destination in SUITS and goes_home_by_itself(before, card) else 1


def _as_move(before: Position, transfer: Transfer) -> Move:
    source, destination, count = transfer
    if destination in SUITS:
        return Move(source, HOME)
    into_empty_column = destination in COLUMN_NAMES and not cards_in(before, destination)
    return Move(source, destination, count if into_empty_column and count > 1 else None)
