"""What a text says it is about: a deal's number, and how many free cells."""

import re
from collections.abc import Callable, Iterable

from games.analysis.text.lines import Line, PasteError, lines_of, quoted
from games.analysis.text.messages import Message, _, joined
from games.engine import ALL_DEALS, MAX_CELLS

_LONGEST_TYPED = 100

_FLAGS = re.IGNORECASE | re.ASCII
_NUMBER = re.compile(r"""\d{1,10}|[1-9]\d{0,2}([ ,.'"_])\d{3}(?:\1\d{3}){0,2}""", _FLAGS)
# All that belongs to a number, so that "6.17" is refused whole and not taken for 6.
_DIGITS = (
    r"""(?P<digits>-?\d++(?:[-,./'"_]\d++| \d{3,}+\b|\s++\d{3}\b(?! [a-z])"""
    r"|(?:[,.]| or| and| to| &)? \d++(?=\W*+$)| (?:thousand|million|billion))*+)(?!\w)"
)
_NO_MOVE = r"(?![1-8]{2} [1-8a-d][1-8a-dh]\b)"
_NAME = rf"\b(?:game|deal)(?:[ _]?(?:number|no|nr|id)\b\.?)?(?:\s?[:=]\s*+{_NO_MOVE}|[\s,;]*+)#? ?"

_NAMED = re.compile(_NAME + _DIGITS, _FLAGS)
_HASHED = re.compile(rf"(?:\bF)?#{_DIGITS}", _FLAGS)  # FreeCell Pro may put an F first.
_BARE_HASHED = re.compile(
    rf"(?<![a-z])(?<![a-z] )(?<![a-z]\. )#{_DIGITS}", _FLAGS
)  # Not "post #3".
_LEADING = re.compile(
    rf"\s*+(?=\d{{3}}|\d\d?(?:\W\d{{3}}\b|[:\t]\s*\w\w \w\w )|(?![1-8]{{2}})\d\d?\s*$){_DIGITS}"
    r"(?! moves|[.)]):?",
    _FLAGS,
)
_ALONE = re.compile(rf"(?:{_NAME}|#\s*|no\.? ?)?(?P<digits>-?\d[\d\W_]*?)\.?", _FLAGS)

_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_OTHER_COUNTS = {"no": "zero", "without": "zero", "a single": "one"}
_CELL_WORD = r"(?:free[ _]?cells|cells|fcs?)"
_CELLS = re.compile(
    r"\b(?:numfcs|freecells-num)\s*+[=:]?\s*+(\d+)"
    rf"|\b{_CELL_WORD}\s?(?:=\s?(\d+)|:\s*+([1-9]\d*|{'|'.join(_COUNTS)}))\b"
    r"|\b(?:free ?)?cells (\d)(?=\W*+$)"
    rf"|(?<!have )(?<!#)(?:\bwith )?\b(\d\d?|{'|'.join([*_COUNTS, *_OTHER_COUNTS])})[ -]?"
    r"(?:(?:free|temp)[ -]?cells?|cells?|fcs?)\b"
    r"(?! (?:left|open|empty|free|remain|avail|are|is)|=)",
    _FLAGS,
)


def is_a_number(text: str) -> bool:
    """Or is meant as one."""
    return len(text) < _LONGEST_TYPED and _ALONE.fullmatch(_typed(text)) is not None


def deal_number(text: str) -> int:
    """What is typed in a box, such as "617", "Deal: 617" or "1 000 000", or PasteError."""
    found = _ALONE.fullmatch(_typed(text)) if is_a_number(text) else None
    return _as_deal(found["digits"] if found else text, None)


def named_deal(lines: list[Line]) -> int | None:
    """Raises unless the lines name one deal plainly, or none."""

    def names(pattern: re.Pattern[str]) -> list[tuple[int, Line]]:
        return [(_deal_in(n, line), line) for line in lines for n in pattern.finditer(line.text)]

    if named := names(_NAMED):
        beside = {line for _deal, line in named}
        return _only(
            _say_two_deals, named + [each for each in names(_BARE_HASHED) if each[1] in beside]
        )
    if hashed := names(_HASHED):
        return _only(_say_two_deals, hashed)
    first = next((line for line in lines if line.text.strip()), None)
    name = _LEADING.match(first.text) if first else None
    return _deal_in(name, first) if first and name else None


def named_cells(lines: list[Line]) -> int | None:
    found = [(name, line) for line in lines for name in _CELLS.finditer(_without_deals(line.text))]
    return _only(_say_two_counts, ((_cells_in(name, line), line) for name, line in found))


def without_title(text: str, *, is_first: bool) -> str:
    """The rest of a line that may name the deal or the free cells."""
    rest = _without_deals(text)
    if is_first and rest == text and (name := _LEADING.match(text)):
        rest = text[name.end() :]
    return _CELLS.sub(" ", rest)


def _typed(text: str) -> str:
    """On one line, with the digits of any script as 0-9."""
    plain = " ".join(word for line in lines_of(text) for word in line.text.split())
    return re.sub(r"\d", lambda digit: str(int(digit[0])), plain)


def _without_deals(text: str) -> str:
    return _HASHED.sub(" ", _NAMED.sub(" ", text))


def _deal_in(name: re.Match[str], line: Line) -> int:
    digits = name["digits"]
    if " " in digits and name.string[name.end() : name.end() + 6].lower() == " moves":
        message = _(
            "%(text)s may be one number, or a deal and its move count. Put a comma after the deal.",
            text=quoted(f"{digits} moves"),
        )
        raise PasteError("unreadable_deal", message, line.number)
    return _as_deal(digits, line.number)


def _as_deal(digits: str, line: int | None) -> int:
    if _NUMBER.fullmatch(digits) and (number := int(re.sub(r"\D", "", digits))) in ALL_DEALS:
        return number
    problem = _("%(text)s is not a deal number.", text=quoted(digits))
    advice = _("Deals are numbered from 1 to 8,589,934,591.")
    raise PasteError("unreadable_deal", joined(problem, advice), line)


def _cells_in(name: re.Match[str], line: Line) -> int:
    word = name[name.lastindex or 0].lower()
    cells = int(word[:9]) if word.isdigit() else _COUNTS.index(_OTHER_COUNTS.get(word, word))
    if cells > MAX_CELLS:
        message = _(
            "%(text)s is too many. A game here has 0 to %(limit)s free cells.",
            text=quoted(name[0]),
            limit=MAX_CELLS,
        )
        raise PasteError("too_many_cells", message, line.number)
    return cells


def _say_two_deals(one: int, other: int) -> Message:
    return _(
        "The text gives both %(one)s and %(other)s as the deal. Leave only one.",
        one=one,
        other=other,
    )


def _say_two_counts(one: int, other: int) -> Message:
    return _(
        "The text gives both %(one)s and %(other)s as the number of free cells. Leave only one.",
        one=one,
        other=other,
    )


def _only(
    say_both: Callable[[int, int], Message], numbers: Iterable[tuple[int, Line]]
) -> int | None:
    first = None
    for number, line in numbers:
        if first is not None and first != number:
            raise PasteError("ambiguous_title", say_both(first, number), line.number)
        first = number
    return first
