"""Letters that pass for one another, by Unicode's table of confusables (UTS #39)."""

import re
import unicodedata
from functools import lru_cache

from confusable_homoglyphs.categories import alias, unique_aliases
from confusable_homoglyphs.confusables import confusables_data

_ALPHABETS_THAT_MIMIC = frozenset({"LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "CHEROKEE", "COPTIC"})
_LETTERS = re.compile(r"[^\W\d_]+")
_DIRECTION_MARK = "\u200e"  # The table wraps right-to-left characters in it.
_DOTTED_I = "l\u0307"
_MOST_SIGNS_ON_A_LETTER = 3

BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u17b4\u17b5\u180b-\u180f]")
"""These count as letters or signs of Hangul, Khmer and Mongolian, and draw nothing."""


def skeleton(text: str) -> str:
    """The same for texts that differ only in case or in look-alike characters."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    return "".join(map(_shape, folded)).replace(_DOTTED_I, "l")


def mixes_alphabets(text: str) -> bool:
    """Whether a single word borrows letters from an alphabet that resembles its own."""
    words = _LETTERS.findall(text)
    return any(len(unique_aliases(word) & _ALPHABETS_THAT_MIMIC) > 1 for word in words)


def bare_letters(text: str) -> str:
    """Without the signs that an alphabet puts on its own letters, such as Devanagari's vowels."""
    bare, signs = "", 0
    for character in text:
        is_sign = unicodedata.category(character) in ("Mn", "Mc")
        if is_sign and bare and alias(character) == alias(bare[-1]):
            signs += 1
            if signs <= _MOST_SIGNS_ON_A_LETTER:
                continue
        bare, signs = bare + character, 0
    return bare


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """Case is ignored, so a letter also passes for whatever its capital passes for."""
    capital, small = _prototype(character.upper()), _prototype(character)
    shape = capital if capital.isascii() else small
    # Once more, because the result has two cases too: i is I, which is l, and M is m, which is rn.
    return "".join(
        _prototype(_prototype(c.upper()).casefold()) for c in shape.casefold()
    ).casefold()


def _prototype(character: str) -> str:
    """The table links each group of look-alikes to one of its members, and that one to all."""
    group = [character, *_confusables(character)]
    hub = max(group, key=lambda member: (len(_confusables(member)), member.isascii(), member))
    return hub.strip(_DIRECTION_MARK)


def _confusables(text: str) -> list[str]:
    found = confusables_data.get(text) or confusables_data.get(text.center(3, _DIRECTION_MARK), [])
    return [entry["c"] for entry in found]
