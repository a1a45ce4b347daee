"""The deal that a pasted text says it is about."""

import re
from typing import NamedTuple

from games.analysis.text.lines import lines_of
from games.engine import ALL_DEALS

_FLAGS = re.IGNORECASE | re.ASCII
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,10})\b"
NAMED_DEAL = re.compile(rf"(?:\b(?:game|deal)(?: number| no\.?)?:? ?#? ?|#){_NUMBER}", _FLAGS)
LEADING_DEAL = re.compile(r"\s*(?:(\d{3,10})\b[:\t ]?|(\d{1,2})(?::|\t)(?=\s*\w\w \w\w ))", _FLAGS)
_BARE_DEAL = re.compile(rf"\s*#?{_NUMBER}\s*", _FLAGS)
_NAMED_CELLS = re.compile(r"\bwith ([0-4]) free cells?\b", _FLAGS)


class Title(NamedTuple):
    deal: int | None
    cells: int | None


def read_title(text: str) -> Title:
    """What a text says it is about, as in "617", "Game #617" or "Deal 617 with 2 free cells"."""
    plain = "\n".join(line.text for line in lines_of(text)).strip()
    found = _BARE_DEAL.fullmatch(plain) or NAMED_DEAL.search(plain) or LEADING_DEAL.match(plain)
    number = int(found[found.lastindex or 0].replace(",", "")) if found else 0
    cells = _NAMED_CELLS.search(plain)
    return Title(number if number in ALL_DEALS else None, int(cells[1]) if cells else None)
