"""A set of cards is an integer with one bit for each card of the engine's deck.

The suits run C D H S, so flipping bit 0 or bit 1 of a card's number changes its colour. The two
cards that a card builds on, its *hosts*, are therefore `(card + 4) ^ 1` and `(card + 4) ^ 2`.
"""

from games.solver.compiling import inlined

Cards = int

RANK = 4
"""Shifting a set by this many bits moves it one rank."""

EVERY_CARD = (1 << 52) - 1
CLUBS = 0x1111111111111
ACES = 0xF
ACES_AND_TWOS = 0xFF
KINGS = ACES << 12 * RANK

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
