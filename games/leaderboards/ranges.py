"""Ranges of classic deals, read from what a player types. What could mean two things is refused."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NoReturn

from django.utils.translation import gettext as _

from common.errors import MalformedError
from common.language import number_text
from games.engine import CLASSIC_DEALS

MAX_TYPED = 20_000

_NAME = r"(?:deals?|games?|spiele?|partidas?|repartos?|numbers?|no\.|nr\.?|ゲーム)"
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"[\u2010-\u2015−ー〜~]|--|\.{2,3}|から", "-"),
        (r"(?<![a-z])(?:to|through|thru|bis|al?|hasta)(?![a-z])", "-"),
        (r"(?<![a-z])(?:and|und|y)(?![a-z])|[&、。・と\"“”„]|^\s*[•*]|\.\s*$", ";"),
        # Only before a number: "500 games" is no deal.
        (rf"(?<![a-z]){_NAME}(?:(?=[ :#]{{0,4}}\d):?)|^{_NAME}:?[ ;,]*$|(?<=\d)番", "#"),
        (r"[ #]{0,4}-[ #]{0,4}", "-"),
        # Only around a range: "from 500" has no end.
        (r"(?<![a-z])(?:from|von|del?|desde)(?=[ #]{1,4}[\d.,' ]{1,9}-)", "#"),
        (r"(-[\d.,]{1,9})#?まで", r"\1;"),
        # As a list, "1,500-2,000" would run backwards.
        (r"(?<![\d.])([1-9]\d?)([, ])(\d{3}-[1-9]\d?)\2(\d{3})(?!\d)", r"\1\3\4"),
    )
]
# No list has "000" in it, and nobody lists deals with full stops.
_GROUPED = re.compile(
    r"(?<![\d.'’])[1-9]\d{0,2}"
    r"(?:(?:[.'’]\d{3}){1,3}|(?=(?:[, ]\d{3})?[, ]0\d\d(?!\d))([, ])\d{3}(?:\1\d{3}){0,2})(?!\d)"
)
_DOUBT = r"(?:(?<=(?<!\d)[1-9])|(?<=(?<!\d)[1-9]\d))[, ](?=[1-9]\d\d(?!\d))"
"""The comma of "1,500", which is one deal or two."""
_PIECE = re.compile(rf"(?:[^\s#;,]|{_DOUBT})+")
_RANGE = re.compile(r"(\d{1,12})(?:-(\d{1,12}))?")


class Range(NamedTuple):
    first: int
    last: int

    @property
    def deals(self) -> range:
        return range(self.first, self.last + 1)

    def __str__(self) -> str:
        return f"{self.first}–{self.last}" if self.first != self.last else str(self.first)


def deals_in(ranges: Iterable[Range]) -> set[int]:
    deals: set[int] = set()
    reached = 0
    for first, last in sorted(ranges):
        deals.update(range(max(first, reached + 1), last + 1))
        reached = max(reached, last)
    return deals


def ranges_of(deals: Iterable[int]) -> list[Range]:
    """The fewest that hold exactly these, in order."""
    ranges: list[Range] = []
    for deal in sorted(deals):
        first = ranges.pop().first if ranges and ranges[-1].last == deal - 1 else deal
        ranges.append(Range(first, deal))
    return ranges


def read_ranges(text: str) -> list[Range]:
    """All of the text, or none of it."""
    if len(text) > MAX_TYPED:
        words = _("That is more than %(count)s characters. Add it in parts.")
        _refuse(words % {"count": number_text(MAX_TYPED)})
    lines, ranges = text.splitlines(), list[Range]()
    for number, line in enumerate(lines, 1):
        try:
            ranges += _read_line(line)
        except MalformedError as refusal:
            if len(lines) == 1:
                raise
            _refuse(_("Line %(line)s: %(problem)s") % {"line": number, "problem": refusal.detail})
    if not ranges:
        _refuse(_("Type a deal or a range, like 1-500, 617."))
    return ranges_of(deals_in(ranges))


def _read_line(typed: str) -> Iterator[Range]:
    line = re.sub(r"№|[nN]\.?[º°]", "#", typed)
    # Normalising would make 12 of "1²".
    if odd := next((char for char in line if unicodedata.category(char) == "No"), None):
        _refuse_unreadable(odd)
    line = unicodedata.normalize("NFKC", line)
    line = "".join(char for char in line if unicodedata.category(char) != "Cf").strip()
    if columns := re.fullmatch(r"([\d.,]{1,9}) *\t\s*([\d.,]{1,9})", line):
        words = _("Two columns could be a range or two deals. Write %(a)s-%(b)s or %(a)s; %(b)s.")
        _refuse(words % {"a": columns[1], "b": columns[2]})
    line = re.sub(r"\s+", lambda gap: " " if gap[0] == " " else "#", line)
    for spelling, plain in _SPELLINGS:
        line = spelling.sub(plain, line)
    line = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), line)
    for piece in _PIECE.findall(line):
        yield from _read_piece(piece)


def _read_piece(piece: str) -> list[Range]:
    """The commas or spaces that are left either group thousands or part deals."""
    apart = re.split(r"[, ]", piece)
    readings = []
    for parts in (["".join(apart)], apart) if len(apart) > 1 else ():
        ranges = [each for part in parts if (each := _as_range(part))]
        # "1-1,500" is not deals 1 to 1 and deal 500.
        is_forwards = (a < b or "-" not in part for (a, b), part in zip(ranges, parts, strict=True))
        if len(ranges) == len(parts) and all(is_forwards):
            readings.append(ranges)
    if len(readings) > 1:
        one, other = ("; ".join(map(str, reading)) for reading in readings)
        words = _("“%(text)s” could mean “%(one)s” or “%(other)s”. Write it in one of those ways.")
        _refuse(words % {"text": piece, "one": one, "other": other})
    return [_checked(each) for each in (readings[0] if readings else [_as_one_range(piece)])]


def _as_range(text: str) -> Range | None:
    found = _RANGE.fullmatch(text)
    return Range(int(found[1]), int(found[2] or found[1])) if found else None


def _as_one_range(piece: str) -> Range:
    text = re.sub(r"[, ]", "", piece)
    if re.fullmatch(r"\d*-|-\d+", text):
        _refuse(
            _("A range needs both its ends, like 1-500. “%(text)s” lacks one.") % _quoted(piece)
        )
    return _as_range(text) or _refuse_unreadable(piece)


def _checked(typed: Range) -> Range:
    for deal in typed:
        if deal not in CLASSIC_DEALS:
            _refuse(_("%(deal)s is not a classic deal. They run from 1 to 32000.") % {"deal": deal})
    if typed.first > typed.last:
        _refuse(_("“%(text)s” runs backwards. Put the lower number first.") % _quoted(str(typed)))
    return typed


def _quoted(text: str) -> dict[str, str]:
    return {"text": text if len(text) <= 30 else f"{text[:30]}…"}


def _refuse_unreadable(text: str) -> NoReturn:
    _refuse(_("“%(text)s” is not a deal or a range. Write them like 1-500, 617.") % _quoted(text))


def _refuse(detail: str) -> NoReturn:
    raise MalformedError("bad_ranges", detail)
