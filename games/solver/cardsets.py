"""A set of cards is an integer with one bit for each card of the engine's deck.

The suits run C D H S, so flipping bit 0 or bit 1 of a card's number changes its colour. The two
cards that a card builds on, its *hosts*, are therefore `(card + 4) ^ 1` and `(card + 4) ^ 2`.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload

from games.solver.compiling import inlined

Cards = int

RANK = 4
"""Shifting a set by this many bits moves it one rank."""

EVERY_CARD = (1 << 52) - 1
ACES = 0xF
ACES_AND_TWOS = 0xFF

_CLUBS_AND_HEARTS = 0x5555555555555
_CLUBS_AND_DIAMONDS = 0x3333333333333


@inlined
def first_flip(cards: Cards) -> Cards:
    """Clubs change places with diamonds, and hearts with spades."""
    return (cards & _CLUBS_AND_HEARTS) << 1 | cards >> 1 & _CLUBS_AND_HEARTS


@inlined
def second_flip(cards: Cards) -> Cards:
    """Clubs change places with hearts, and diamonds with spades."""
    return (cards & _CLUBS_AND_DIAMONDS) << 2 | cards >> 2 & _CLUBS_AND_DIAMONDS


@inlined
def building_on(hosts: Cards) -> Cards:
    """The cards that may lie on one of these."""
    return (first_flip(hosts) | second_flip(hosts)) >> RANK


def count(cards: Cards) -> int:
    return cards.bit_count()


def lowest(cards: Cards) -> int:
    """The number of the lowest card of a set that is not empty."""
    return (cards & -cards).bit_length() - 1


# In compiled code each of the two is a single processor instruction.


@intrinsic
def _population_count(_typing: Any, _cards: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _types, args: builder.ctpop(*args)


@overload(count)
def _compiled_count(cards: Cards) -> Callable[[Cards], int]:
    def implementation(cards: Cards) -> int:
        return _population_count(cards)  # type: ignore[call-arg]

    return implementation


@overload(lowest)
def _compiled_lowest(cards: Cards) -> Callable[[Cards], int]:
    def implementation(cards: Cards) -> int:
        return trailing_zeros(cards)  # type: ignore[call-arg]

    return implementation
