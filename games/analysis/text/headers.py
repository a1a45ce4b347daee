"""The foundations and free cells of a game in progress, as fc-solve writes them."""

import re
from dataclasses import dataclass, field

from games.analysis.text.cards import WORD, cards_in, is_gap, not_a_card, rank_of
from games.analysis.text.lines import Line, PasteError
from games.analysis.text.messages import Message, _, joined
from games.engine import SUITS, Card

_FLAGS = re.IGNORECASE | re.ASCII
_LABEL = r'[\s"]*(?:{})(?: ?(?:cell|card|pile))?s?"? ?[:,\t;=]'
_FOUNDATIONS = re.compile(_LABEL.format("found|foundation|home|out|goal"), _FLAGS)
_CELLS = re.compile(_LABEL.format("fc|free|cell|temp|reserve"), _FLAGS)
_SECOND_LABEL = re.compile(r"\b(?:foundations?|homes?|free ?cells?) ?:", _FLAGS)
_TOP_CARD = re.compile(r"(?<![\w-])([CDHS])[-=](1[0-3]|[0-9ATJQK])(?![\w-])", _FLAGS)
_FIELD_END = re.compile(r"[,;\t|]")


@dataclass
class Header:
    foundations: list[int] = field(default_factory=lambda: [0] * len(SUITS))
    cells: list[Card | None] = field(default_factory=list)
    foundations_line: int | None = None
    cells_line: int | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.foundations_line or self.cells_line)

    def take(self, line: Line) -> bool:
        """Read the line if it belongs to a header, and say whether it did."""
        number, text = line
        first = _FOUNDATIONS.match(text) or _CELLS.match(text)
        if first and (second := _SECOND_LABEL.search(text, first.end())):
            left, right = text[: second.start()].rstrip(" \t|,;"), text[second.start() :]
            return self._take_one(Line(number, left)) and self._take_one(Line(number, right))
        return self._take_one(line)

    def _take_one(self, line: Line) -> bool:
        number, text = line
        if label := _FOUNDATIONS.match(text):
            self._read_foundations(Line(number, text[label.end() :]))
        elif (label := _CELLS.match(text)) and _lists_cells(text[label.end() :]):
            self._read_cells(Line(number, text[label.end() :]))
        elif len(tops := list(_TOP_CARD.finditer(text))) == len(SUITS):
            # Without -p, fc-solve draws both on one line and labels neither.
            self._read_cells(Line(number, " " + text[: tops[0].start()]))
            self._read_foundations(Line(number, text[tops[0].start() :]))
        else:
            return False
        return True

    def _read_foundations(self, line: Line) -> None:
        if earlier := self.foundations_line:
            raise _repeated(
                _("The foundations were already given on line %(line)s.", line=earlier), line
            )
        self.foundations_line = line.number
        for suit, rank in _TOP_CARD.findall(line.text):
            self.foundations[SUITS.index(suit.upper())] = (
                int(rank) if rank.isdigit() else rank_of(rank)
            )
        for card in _slots(Line(line.number, _TOP_CARD.sub(" ", line.text))):
            if card is not None:
                self.foundations[card.suit] = max(card.rank, self.foundations[card.suit])

    def _read_cells(self, line: Line) -> None:
        if earlier := self.cells_line:
            raise _repeated(
                _("The free cells were already given on line %(line)s.", line=earlier), line
            )
        self.cells_line = line.number
        self.cells = _slots(line)
        fields = _FIELD_END.split(line.text.removeprefix("\t"))
        if len(fields) > 1:
            parts = (_slots(Line(line.number, text)) for text in fields)
            self.cells = [slot for part in parts for slot in part or [None]]
        elif None not in self.cells:
            self.cells = _by_spacing(self.cells, line.text)


def gives_foundations(text: str) -> bool:
    return bool(_FOUNDATIONS.match(text)) or len(_TOP_CARD.findall(text)) == len(SUITS)


def _lists_cells(text: str) -> bool:
    """Rather than a title, like "FreeCell: game 617"."""
    words = WORD.findall(text)
    return not words or any(cards_in(word) or is_gap(word) or len(word) == 2 for word in words[:1])


def _slots(line: Line) -> list[Card | None]:
    slots: list[Card | None] = []
    for word in WORD.findall(line.text):
        if not (cards := cards_in(word)) and not is_gap(word) and word != "0":
            raise not_a_card(word, line.number)
        slots.extend(cards or [None])
    return slots


def _by_spacing(cards: list[Card | None], text: str) -> list[Card | None]:
    """Where empty cells are left blank, every cell is four characters wide, or else three."""
    ends = [word.end() for word in WORD.finditer(text)]
    for width, lead in ((4, 0), (3, 0), (4, 1)):
        places = [divmod(end + lead, width) for end in ends]
        if len(ends) == len(cards) and not any(rest for _place, rest in places):
            by_place = {place: card for (place, _rest), card in zip(places, cards, strict=True)}
            return [by_place.get(place + 1) for place in range(max(by_place, default=0))]
    return cards


def _repeated(problem: Message, line: Line) -> PasteError:
    return PasteError("two_boards", joined(problem, _("Paste one board at a time.")), line.number)
