"""The 52 cards."""

from functools import cache
from typing import Self

from games.engine.errors import NotationError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13

_RED_SUITS = (SUITS.index("D"), SUITS.index("H"))
_RANK_WORDS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")


class Card(int):
    """A card, numbered by its place in the deck AC AD AH AS 2C ... KS."""

    __slots__ = ()

    @classmethod
    def of(cls, rank: int, suit: int) -> Self:
        return cls((rank - 1) * len(SUITS) + suit)

    @staticmethod
    @cache
    def parse(text: str) -> "Card":
        try:
            return _BY_CODE[text]
        except KeyError:
            raise NotationError(
                f"{text!r} is not a card. Write a rank ({RANKS}) and a suit ({SUITS}), like TD.",
                card=text,
            ) from None

    @property
    def rank(self) -> int:
        """1 for an ace up to 13 for a king."""
        return self // len(SUITS) + 1

    @property
    def suit(self) -> int:
        """An index into SUITS."""
        return self % len(SUITS)

    @property
    def is_red(self) -> bool:
        return self.suit in _RED_SUITS

    @property
    def name(self) -> str:
        """As a player says it: "queen of hearts"."""
        symbol = RANKS[self.rank - 1]
        return f"{_RANK_WORDS.get(symbol, symbol)} of {_SUIT_WORDS[self.suit]}"

    def builds_on(self, other: "Card") -> bool:
        """Whether this card may lie on `other` in a column."""
        return self.rank + 1 == other.rank and self.is_red != other.is_red

    def __str__(self) -> str:
        return _CODES[self]

    __repr__ = __str__


_CODES = tuple(rank + suit for rank in RANKS for suit in SUITS)
DECK = tuple(Card(number) for number in range(len(_CODES)))
_BY_CODE = dict(zip(_CODES, DECK, strict=True))
