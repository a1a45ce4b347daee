"""What the engine refuses. Codes are stable; messages are in English, for the player."""

from enum import StrEnum
from typing import Any


class Reason(StrEnum):
    """Why a well-formed command breaks the rules."""

    EMPTY_SOURCE = "empty_source"
    SAME_PILE = "same_pile"
    NO_SUCH_CELL = "no_such_cell"
    CELL_OCCUPIED = "cell_occupied"
    ONE_CARD_ONLY = "one_card_only"
    FOUNDATION_ORDER = "foundation_order"
    FOUNDATION_IS_FINAL = "foundation_is_final"
    DOES_NOT_FIT = "does_not_fit"
    NOT_A_RUN = "not_a_run"
    RUN_TOO_LONG = "run_too_long"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_REDO = "nothing_to_redo"
    ALREADY_WON = "already_won"


class EngineError(ValueError):
    code: str

    def __init__(self, message: str = "", **values: Any) -> None:
        """`values` are the cards, piles and limits in the message, for other languages to use."""
        super().__init__(message)
        self.values = values


class NotationError(EngineError):
    """Text that is not a card, a move or a position."""

    code = "unreadable"


class NoSuchDealError(EngineError):
    code = "no_such_deal"


class IllegalMoveError(EngineError):
    def __init__(self, reason: Reason, message: str, **values: Any) -> None:
        super().__init__(message, **values)
        self.code = reason.value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (Reason(self.code), str(self)), self.__dict__
