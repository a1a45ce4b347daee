"""The lines of a board that hold cards, before anyone knows whether they are rows or columns."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from games.analysis.text.cards import WORD, cards_in, is_gap, is_rank, not_a_card
from games.analysis.text.lines import Line, PasteError
from games.analysis.text.messages import _
from games.engine import DECK, Card
from games.engine.positions import COLUMNS

DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]

_PILE = r"(?:col(?:umn)?|stack|pile|cascade|tableau|row)"
_PILE_LABEL = re.compile(rf"[ \"]*(?::|{_PILE} ?#?\d\d?\b[:.)]?|\d\d?[:.)](?!\d\b))", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"[ \"]*(?:[a-z]{4}|#)[^:]{0,40}:", re.IGNORECASE)
_COMMENT = re.compile(r"#|//")
_LETTERED_RULER = re.compile(
    r"\W*" + r"\W+".join(f"c{n}" for n in "12345678") + r"\W*", re.IGNORECASE
)
_FIELD_END = re.compile(r"[,;\t|]")
_GAP_KEEPER = re.compile(r"[,;](?! \w)|[\t|]|  |--")
_TEN = re.compile(r"\b10(?=[CDHS]\b)", re.IGNORECASE)
_CARD_END = re.compile(r"\w[CDHS]\b", re.IGNORECASE)
_GROUP_ENDS = [r"\] ?,? ?\[", r"\t", r"\|", "/", ";", ",", ":", "  +"]


class Slot(NamedTuple):
    card: Card | None
    middle: float
    """How far along the line it is written."""


@dataclass(frozen=True)
class Strip:
    line: int
    slots: tuple[Slot, ...] = ()
    """Cards, and the gaps that are marked by a placeholder or an empty field."""
    strays: tuple[str, ...] = ()
    """Words that are neither."""
    is_labelled: bool = False
    """It starts like a column: with fc-solve's colon, or a number."""
    is_spaced_out: bool = False
    """It has a run of spaces wide enough to stand for a missing card."""
    keeps_gaps: bool = False
    """It has fields, placeholders or runs of spaces, so an empty place would show."""

    @cached_property
    def cards(self) -> list[Card]:
        return [slot.card for slot in self.slots if slot.card is not None]

    @property
    def holds_cards(self) -> bool:
        """A title may have a word like "as" in it."""
        return len(self.cards) >= max(1, len(self.strays))

    @property
    def is_ruler(self) -> bool:
        """A heading that numbers or letters the columns."""
        return "".join(self.strays).lower() in ("12345678", "01234567", "abcdefgh")

    @property
    def is_empty_column(self) -> bool:
        """Blank, or a lone placeholder. A line of them is decoration."""
        marks = len(self.slots)
        is_a_rule = marks > 1 or (marks == 1 and self.slots[0].middle > COLUMNS / 2)
        return not self.cards and not self.strays and (self.is_labelled or not is_a_rule)

    def nearest(self, slot: Slot) -> int:
        """Which of this line's places a slot of another line stands under or over."""
        distances = [abs(own.middle - slot.middle) for own in self.slots]
        return distances.index(min(distances))


def strips_of(lines: list[Line]) -> list[Strip]:
    """A strip for each line. Raises for a word among the cards that is not one."""
    lines = _lined_up(lines)
    strips = [strip_of(line) for line in lines if not _is_comment(line.text)]
    strips = _without_lettered_ruler(strips, lines)
    strips = _without_numbering(strips)
    filled = [strip for strip in strips if strip.holds_cards]
    if not filled:
        _refuse_bare_ranks(strips)
        return strips
    for strip in strips:
        among_cards = filled[0].line <= strip.line <= filled[-1].line
        if among_cards and strip.strays and not strip.is_ruler:
            raise not_a_card(strip.strays[0], strip.line)
    if len(filled) == 1 and COLUMNS < len(filled[0].cards) <= len(DECK):
        return _in_groups(next(line for line in lines if line.number == filled[0].line)) or strips
    return _without_margin(_single_spaced(strips))


def get_shorter(lines: list[Strip]) -> bool:
    lengths = [COLUMNS, *(len(strip.cards) for strip in lines)]
    return lengths == sorted(lengths, reverse=True)


def may_be_rows(rows: list[Strip]) -> bool:
    """A row has no more cards than were dealt to it, but for those that build on the row above."""
    return get_shorter(rows) and all(
        sum(not any(map(card.builds_on, upper.cards)) for card in row.cards)
        <= sum(depth < dealt for dealt in DEALT_COLUMNS)
        for depth, (upper, row) in enumerate(pairwise(rows), start=1)
    )


def _lined_up(lines: list[Line]) -> list[Line]:
    """Where no room was made for the second digit of a 10, it pushes its row out of line."""
    narrow = [Line(number, _TEN.sub("T", text)) for number, text in lines]

    def raggedness(lines: list[Line]) -> int:
        return len({card.end() for line in lines for card in _CARD_END.finditer(line.text)})

    return min(lines, narrow, key=raggedness)


def _is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text.lstrip())) and not _OTHER_LABEL.match(text)


def strip_of(line: Line) -> Strip:
    pile_label = _PILE_LABEL.match(line.text)
    label = pile_label or _OTHER_LABEL.match(line.text)
    start = label.end() if label else 0
    text = _COMMENT.split(line.text[start:])[0].rstrip(' \t,;|"')
    slots: list[Slot] = []
    strays = [label[0]] if label and not pile_label and not text else []
    for field in _FIELD_END.split(text):
        words = list(WORD.finditer(field))
        for word in words:
            middle = start + (word.start() + word.end()) / 2
            if cards := cards_in(word[0]):
                slots += [Slot(card, middle) for card in cards]
            elif is_gap(word[0]):
                slots.append(Slot(None, middle))
            else:
                strays.append(word[0])
        if text and not words:
            slots.append(Slot(None, start))
        start += len(field) + 1
    spaced_out = "   " in text and not _FIELD_END.search(text)
    keeps_gaps = bool(_GAP_KEEPER.search(line.text))
    return Strip(line.number, tuple(slots), tuple(strays), bool(pile_label), spaced_out, keeps_gaps)


def _without_lettered_ruler(strips: list[Strip], lines: list[Line]) -> list[Strip]:
    """A heading "C1 C2 ... C8" also spells eight clubs. It is a heading if they are too many."""
    if sum(len(strip.cards) for strip in strips) <= len(DECK):
        return strips
    rulers = {line.number for line in lines if _LETTERED_RULER.fullmatch(line.text)}
    return [strip for strip in strips if strip.line not in rulers]


def _without_numbering(strips: list[Strip]) -> list[Strip]:
    """Drop a number that stands beside the cards on every line: a row's index, or the deal's."""
    filled = [strip for strip in strips if strip.holds_cards]
    if not all(len(strip.strays) == 1 and strip.strays[0].isdigit() for strip in filled):
        return strips
    if len(filled) == 1 and is_rank(filled[0].strays[0]) and len(filled[0].cards) % 2:
        return strips  # The 52nd card, without its suit.
    return [replace(strip, strays=()) if strip.holds_cards else strip for strip in strips]


def _single_spaced(strips: list[Strip]) -> list[Strip]:
    """Drop the blank line that follows every line, if there are too many to be empty columns."""
    places = [place for place, strip in enumerate(strips) if strip.holds_cards]
    between = strips[places[0] + 1 : places[-1] + 1 : 2]
    are_blank = all(strip.is_empty_column and not strip.is_labelled for strip in between)
    return strips[places[0] % 2 :: 2] if are_blank and len(places) > COLUMNS // 2 + 1 else strips


def _without_margin(strips: list[Strip]) -> list[Strip]:
    """Drop the gaps that start every line of cards: bullets, or a sheet's empty first column."""
    filled = [strip for strip in strips if strip.holds_cards]
    are_columns = len(filled) == COLUMNS and not may_be_rows(filled)
    if not are_columns and max(len(strip.slots) for strip in filled) <= COLUMNS:
        return strips  # These may be rows whose first column is empty.
    margin = min([slot.card is not None for slot in strip.slots].index(True) for strip in filled)
    return [replace(strip, slots=strip.slots[margin:]) for strip in strips]


def _in_groups(line: Line) -> list[Strip]:
    """The rows or columns of a board that is written on one line with a mark between them."""
    for group_end in _GROUP_ENDS:
        groups = [strip_of(Line(line.number, part)) for part in re.split(group_end, line.text)]
        # Rows are seven, columns eight, and patsolve adds two.
        if COLUMNS - 1 <= sum(bool(group.cards) for group in groups) <= COLUMNS + 2:
            return [replace(each, strays=()) for each in groups if each.cards or not each.strays]
    return []


def _refuse_bare_ranks(strips: list[Strip]) -> None:
    for strip in strips:
        if len(strip.strays) > 3 and all(map(is_rank, strip.strays)) and not strip.is_ruler:
            raise not_a_card(strip.strays[0], strip.line)
    if any(strip.strays for strip in strips):
        raise PasteError(
            "no_cards", _("There are no cards in this text. Write them like 8H or 10D.")
        )
