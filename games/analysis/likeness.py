"""Telling which deal a pasted position comes from, however it has been played or disguised.

No move puts a card on one that it does not build on. So each such pair in a position, a "link",
was dealt that way. Links survive play and the reordering of columns, and two unrelated deals
share fewer than one on average.
"""

from functools import lru_cache
from itertools import pairwise, permutations

from games.engine import SUITS, Card, Position, deal

Links = frozenset[tuple[int, int]]

# Either test passes by chance less than once in a million comparisons.
_ENOUGH_IN_COMMON = 10
_ENOUGH_IF_ALL_MATCH = 5

_RED = [Card.of(1, suit).is_red for suit in range(len(SUITS))]
_SUIT_SWAPS = [
    swap
    for swap in permutations(range(len(SUITS)))
    if [_RED[suit] for suit in swap] in (_RED, [not red for red in _RED])
]
"""The eight renamings of the suits under which a game plays the same."""


def links(position: Position) -> Links:
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return frozenset((under, over) for under, over in pairs if not over.builds_on(under))


def comes_from(seen: Links, number: int) -> bool:
    """Whether a position with these links is that deal, is played from it, or is close to it."""
    needed = min(_ENOUGH_IN_COMMON, max(len(seen), _ENOUGH_IF_ALL_MATCH))
    return any(len(seen & dealt) >= needed for dealt in _disguises(number))


@lru_cache(maxsize=512)
def _disguises(number: int) -> list[Links]:
    dealt = links(deal(number))
    return [
        frozenset((_renamed(under, swap), _renamed(over, swap)) for under, over in dealt)
        for swap in _SUIT_SWAPS
    ]


def _renamed(card: int, swap: tuple[int, ...]) -> int:
    suit = card % len(SUITS)
    return card - suit + swap[suit]
