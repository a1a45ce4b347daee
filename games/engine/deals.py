"""Numbered deals, as Windows FreeCell and FreeCell Pro shuffle them."""

from collections.abc import Iterator

from games.engine.cards import DECK, Card
from games.engine.errors import NoSuchDealError
from games.engine.positions import COLUMNS, MAX_CELLS, Position

CLASSIC_DEALS = range(1, 32_001)
XP_DEALS = range(1, 1_000_001)
ALL_DEALS = range(1, 2**33)

IMPOSSIBLE_XP_DEALS = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})


def deal(number: int, cells: int = MAX_CELLS) -> Position:
    """The opening position of a numbered deal."""
    if not ALL_DEALS[0] <= number <= ALL_DEALS[-1]:
        raise NoSuchDealError(f"Deals are numbered from 1 to {ALL_DEALS[-1]:,}.")
    deck = list(DECK)
    dealt: list[Card] = []
    draws = _draws(number)
    while deck:
        chosen = next(draws) % len(deck)
        deck[chosen], deck[-1] = deck[-1], deck[chosen]
        dealt.append(deck.pop())
    return Position.opening([dealt[column::COLUMNS] for column in range(COLUMNS)], cells)


def _draws(number: int) -> Iterator[int]:
    """Microsoft's C `rand`, with FreeCell Pro's two extensions past 2**31."""
    state = number % 2**32
    while True:
        state = (state * 214013 + 2531011) % 2**32
        high = state >> 16
        if number < 2**31:
            yield high & 0x7FFF
        elif number < 2**32:
            yield high | 0x8000
        else:
            yield high + 1
