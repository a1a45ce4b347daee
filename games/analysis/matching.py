"""Whether a pasted layout is a numbered deal in disguise, and the keys that find it in an index.

A key stands for two links, whatever the suits are called. Help is stored under a few of its keys,
and a game looks up all of its own.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, pairwise, permutations, product
from typing import Self

from games import engine
from games.engine import SUITS, Card, Position
from games.records.models import Game

Link = tuple[int, int]

KEYS_IN_COMMON = 4
"""Help that is found under fewer of a game's keys is on other cards."""

# Either test passes by chance less than once in a million comparisons.
_ENOUGH_IN_COMMON, _ENOUGH_IF_ALL_MATCH = 10, 5
_RED = [Card.of(1, suit).is_red for suit in range(len(SUITS))]
_SUIT_SWAPS = [
    swap
    for swap in permutations(range(len(SUITS)))
    if [_RED[suit] for suit in swap] in (_RED, [not red for red in _RED])
]
"""The eight renamings of the suits under which a game plays the same."""
_SUIT_PATTERNS = {
    suits: min(int("".join(str(swap[suit]) for suit in suits), 4) for swap in _SUIT_SWAPS)
    for suits in product(range(len(SUITS)), repeat=4)
}
"""For the suits of four cards, a number below 256 that no renaming changes."""


@dataclass(frozen=True)
class Cards:
    """What help is given on: a numbered deal, or a layout whose number is not known."""

    deal: int | None
    layout: str = ""
    """An encoded position, only where there is no number."""

    @classmethod
    def of(cls, deal: int | None, start: Position) -> Self:
        return cls(deal) if deal else cls(None, start.encode())

    @classmethod
    def of_game(cls, game: Game) -> Self:
        return cls(game.deal) if game.deal else cls(None, game.start)

    def match(self, other: "Cards") -> bool:
        """Whether help on one is help on the other, however it has been played or disguised."""
        if bool(self.deal) == bool(other.deal):
            return self == other
        if not other.deal:
            return other.match(self)
        return any(len(self.links & dealt) >= self._needed for dealt in _disguises(other.deal))

    @cached_property
    def links(self) -> frozenset[Link]:
        """Each card that lies on one that it does not build on, and so was dealt there.

        Links survive play and the reordering of columns. Unrelated deals share fewer than one.
        """
        return frozenset(link for column in self._columns for link in column)

    def stored_keys(self) -> list[int]:
        """What help on these cards is kept under, repeats included. Changing it needs a migration.

        A layout's are found by every deal that it matches: n shared links in g groups make at
        least n - g pairs within a group. A deal's are of each column's deepest link, which play
        reaches last. They are negative, so that each kind finds only the other.
        """
        if self.deal:
            return [-key for key in _keys(column[0] for column in self._columns if column)]
        if len(self.links) < self._needed:
            return []
        links, groups = sorted(self.links), self._needed - KEYS_IN_COMMON
        return [key for first in range(groups) for key in _keys(links[first::groups])]

    def sought_keys(self) -> set[int]:
        """Where to look for help on layouts, if this is a deal, and on deals otherwise."""
        return {key if self.deal else -key for key in _keys(self.links)}

    @cached_property
    def _columns(self) -> list[list[Link]]:
        position = engine.deal(self.deal) if self.deal else Position.decode(self.layout)
        return [
            [(under, over) for under, over in pairwise(column) if not over.builds_on(under)]
            for column in position.columns
        ]

    @property
    def _needed(self) -> int:
        return min(_ENOUGH_IN_COMMON, max(len(self.links), _ENOUGH_IF_ALL_MATCH))


def _keys(links: Iterable[Link]) -> list[int]:
    """One for each two links: a byte for the ranks of each, and a byte for the four suits."""
    parts = sorted(
        (16 * (under // 4 + 1) + over // 4 + 1, (under % 4, over % 4)) for under, over in links
    )
    keys = []
    for (ranks, suits), (other_ranks, other_suits) in combinations(parts, 2):
        pattern = _SUIT_PATTERNS[suits + other_suits]
        if ranks == other_ranks:  # Then a renaming can change which comes first.
            pattern = min(pattern, _SUIT_PATTERNS[other_suits + suits])
        keys.append(ranks << 16 | other_ranks << 8 | pattern)
    return keys


@lru_cache(maxsize=512)
def _disguises(deal: int) -> list[frozenset[Link]]:
    def renamed(card: int, swap: tuple[int, ...]) -> int:
        return card - card % len(SUITS) + swap[card % len(SUITS)]

    links = Cards(deal).links
    return [
        frozenset((renamed(under, swap), renamed(over, swap)) for under, over in links)
        for swap in _SUIT_SWAPS
    ]
