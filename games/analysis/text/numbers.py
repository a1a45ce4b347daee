"""From a fresh layout back to its deal number, anywhere in the range."""

import numpy as np
from numpy.typing import NDArray

from games.engine import ALL_DEALS, DECK, Card, Position, deal
from games.engine.positions import COLUMNS

Seeds = NDArray[np.uint32]

_LOW_BITS = 17


def number_of(position: Position) -> int | None:
    """The deal that opens with exactly this position, if there is one.

    The low bits of the shuffle's generator never depend on the high ones, and each draw from an
    even number of cards gives away bit 16. So 2**17 tries find the seed's low bits, and 2**15
    more the rest.
    """
    if [len(column) for column in position.columns] != [7, 7, 7, 7, 6, 6, 6, 6]:
        return None
    picks = _picks([position.columns[i % COLUMNS][i // COLUMNS] for i in range(len(DECK))])
    high_bits = np.arange(2 ** (32 - _LOW_BITS), dtype=np.uint32) << _LOW_BITS
    for first in (0, 2**32):  # Above 2**32, FreeCell Pro adds one to every draw.
        low_bits = np.arange(2**_LOW_BITS, dtype=np.uint32)
        for low in _sift(low_bits, picks, above=bool(first), parity_only=True):
            for seed in _sift(high_bits | low, picks, above=bool(first), parity_only=False):
                number = first + int(seed)
                if number in ALL_DEALS and deal(number).columns == position.columns:
                    return number
    return None


def _picks(dealt: list[Card]) -> list[int]:
    """Where in the shrinking deck each card was taken from."""
    deck, picks = list(DECK), []
    for card in dealt:
        picks.append(deck.index(card))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    return picks


def _sift(seeds: Seeds, picks: list[int], *, above: bool, parity_only: bool) -> Seeds:
    """The seeds whose draws, made as `games.engine.deals` makes them, give these picks."""
    states = seeds
    for left, pick in zip(range(len(DECK), 0, -1), picks, strict=True):
        states = states * np.uint32(214013) + np.uint32(2531011)
        if parity_only and left % 2:
            continue
        high = states >> 16
        draws = high + 1 if above else (high & 0x7FFF) | (seeds >> 31 << 15)
        modulus = 2 if parity_only else left
        fits = draws % modulus == pick % modulus
        seeds, states = seeds[fits], states[fits]
    return seeds
