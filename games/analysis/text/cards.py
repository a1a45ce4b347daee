"""The ways in which people write a card, or the lack of one."""

import re

from games.analysis.text.lines import PasteError, quoted
from games.analysis.text.messages import _, joined
from games.engine import DECK, RANKS, SUITS, Card

RANK = r"(?:10|[0-9ATJQK])"
WORD = re.compile(r"""[^\s,;|/:"'\[\](){}]+""")

_FLAGS = re.IGNORECASE | re.ASCII
_RANK_FIRST = re.compile(rf"(?P<rank>{RANK})(?P<suit>[CDHS])", _FLAGS)
_SUIT_FIRST = re.compile(rf"(?P<suit>[CDHS])(?P<rank>{RANK})", _FLAGS)
_GAP = re.compile(r"[-_.*=+~?x·•]+|empty|none|null", _FLAGS)
_EMPTY_BRACKETS = re.compile(r"\[ {0,4}\]|\( {0,4}\)")
_SPACED_SYMBOL = re.compile(rf"(?<![♣♦♥♠])\b({RANK}) ([♣♦♥♠])(?!\w)", _FLAGS)
_OUTLINES = str.maketrans("♧♢♡♤❤", "♣♦♥♠♥")
_SYMBOLS = str.maketrans("♣♦♥♠", SUITS)
_CARD_PICTURES = {
    0x1F0A1 + 16 * row + place: rank + suit
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate("A23456789TJ QK")  # Unicode has a knight.
    if rank != " "
}
_BY_CODE = {str(card): card for card in DECK}
_OTHER_RANKS = {"1": "A", "10": "T", "0": "T"}


def in_letters(text: str) -> str:
    """Symbols as letters and `[ ]` as a gap, with the words lined up as they were."""
    if not text.isascii():
        text = _SPACED_SYMBOL.sub(r" \1\2", text.translate(_OUTLINES)).translate(_SYMBOLS)
        text = text.translate(_CARD_PICTURES)
    return _EMPTY_BRACKETS.sub(lambda found: " " + "-" * (len(found[0]) - 1), text)


def cards_in(word: str) -> list[Card]:
    """One card, or several run together. Empty if the word is anything else."""
    if word in _BY_CODE:
        return [_BY_CODE[word]]
    for spelling in (_RANK_FIRST, _SUIT_FIRST):
        if not spelling.sub("", word).strip("-."):
            found = spelling.finditer(word.upper())
            return [Card.of(rank_of(card["rank"]), SUITS.index(card["suit"])) for card in found]
    return []


def rank_of(text: str) -> int:
    return RANKS.index(_OTHER_RANKS.get(text, text.upper())) + 1


def is_rank(word: str) -> bool:
    return re.fullmatch(RANK, word, _FLAGS) is not None


def is_gap(word: str) -> bool:
    return _GAP.fullmatch(word) is not None


def not_a_card(word: str, line: int) -> PasteError:
    if is_rank(word):
        problem = _("%(text)s has no suit.", text=quoted(word))
    else:
        problem = _("%(text)s is not a card.", text=quoted(word))
    # Translators: The letters are read by the site, and stay. They are the English initials.
    advice = _("Write a rank and a suit (C, D, H or S), like 8H, 10D or QS.")
    return PasteError("unreadable_card", joined(problem, advice), line)
