"""Telling the moves of a pasted solution from the words around them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from games.analysis.text.lines import Line, PasteError, quoted
from games.analysis.text.messages import _, grouped
from games.analysis.text.notations import Written, leading_moves, moves_among
from games.analysis.text.titles import without_title

MAX_MOVES = 2000
TOO_MANY_MOVES = _("A solution has at most %(limit)s moves.", limit=grouped(MAX_MOVES))

_FLAGS = re.IGNORECASE | re.ASCII
_COMMENT = re.compile(r"#(?!\d)|//")
_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
_LABEL = re.compile(r"(?=[^:]{0,80}[a-z]{3})[^:]{0,80}:(?!//)", _FLAGS)
_HEADING = re.compile(r"\W*(?:moves?|solution|steps?)[\d\W]*", _FLAGS)
_WORDY = re.compile(r"[^\s,;|/]{4}|[^\W\d]{3}")
_FIGURE = re.compile(
    r"\b\d++ (?:moves|steps|states|cards|sec|min|tries|attempts)"
    r"|\b(?:moves|steps|time|score|length)\s?[:=]\s*+\d++\W*+$",
    _FLAGS,
)
# A mistyped move, or a word that takes one back.
_NEAR_MOVE = re.compile(
    r"\b(?:[1-8][1-8a-dh]v\w*|undo|redo|restart)\b|^(?:\w\w\d? (?:to|out)\b|move \w+ cards? )",
    _FLAGS,
)


class Remark(NamedTuple):
    line: int
    text: str
    doubt: str | None = None
    """A word of it that may be meant as a move."""

    def refusal(self) -> PasteError:
        message = _(
            "%(text)s cannot be read as moves, yet %(word)s may be "
            "meant as one. Write moves like 3a or 26v4, and start a remark with #.",
            text=quoted(self.text),
            word=quoted(self.doubt or ""),
        )
        return PasteError("unreadable_move", message, self.line)


@dataclass
class Solution:
    moves: list[Written] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    title: list[Line] = field(default_factory=list)
    """The lines down to that of the first move, without any remark after it."""
    is_numbered: bool = False
    stray: Line | None = None
    """A line of prose below a move. No move may follow it."""

    def read(self, line: Line) -> None:
        text = line.text
        if not self.moves:
            text = without_title(text, is_first=not self.title)
        moves, rest = self._moves_in(Line(line.number, text))
        if not self.moves:
            self.title.append(Line(line.number, line.text.removesuffix(rest if moves else "")))
        if moves and self.stray:
            raise self._not_a_move(self.stray)
        self.moves += moves
        if len(self.moves) > MAX_MOVES:
            raise PasteError("too_large", TOO_MANY_MOVES)
        if not any(map(str.isalnum, rest)):
            return
        if not _WORDY.search(rest) and (self.moves or any(moves_among(rest))):
            raise self._not_a_move(Line(line.number, rest))
        if self.moves and not moves:
            self.stray = self.stray or Line(line.number, rest)
        first = rest.split()[0]
        is_a_slip = moves and (len(first) == 2 or not first[0].isalpha())
        self._remark(line.number, rest, first if is_a_slip else None)

    def _moves_in(self, line: Line) -> tuple[list[Written], str]:
        """Comments, asides in brackets and a label are set aside first."""
        number, (text, *comment) = line.number, _COMMENT.split(line.text, maxsplit=1)
        self.remarks += [Remark(number, words.strip()) for words in comment if words.strip()]
        text = _BRACKETS.sub(lambda aside: self._unless_moves(number, aside[0]), text)
        if _HEADING.fullmatch(text) and not any(map(str.isdigit, text)):
            return [], ""
        if label := _label_in(text):
            text = text.removeprefix(label)
            if not _HEADING.fullmatch(label):
                self._remark(number, label)
        moves, rest, self.is_numbered = leading_moves(text, number, is_numbered=self.is_numbered)
        if moves and _WORDY.search(rest):
            # "Ah well", "15 May" and "3a 4b 34 moves" do not end in a move for certain.
            last = moves[-1].text
            is_alone = len(moves) == 1 and not self.is_numbered
            if (is_alone and (last.isdigit() or last.isalpha())) or _FIGURE.match(f"{last} {rest}"):
                return moves[:-1], f"{last} {rest}"
        return moves, rest

    def _unless_moves(self, line: int, aside: str) -> str:
        moves, rest = _leading(aside)
        if not aside[1:-1].isdigit() and not (rest and (_WORDY.search(rest) or not moves)):
            return aside
        self._remark(line, aside)
        return " "

    def _remark(self, line: int, text: str, doubt: str | None = None) -> None:
        near = _NEAR_MOVE.search(text)
        doubt = doubt or next(moves_among(_FIGURE.sub(" ", text)), near[0] if near else None)
        self.remarks.append(Remark(line, text.strip(), doubt))

    def _not_a_move(self, line: Line) -> PasteError:
        message = _(
            "%(text)s, in place of move %(number)s, is not a move. Write where from and where to, "
            "like 3a or 26v4: columns are 1-8, cells a-d and home is h.",
            text=quoted(line.text.split()[0]),
            number=len(self.moves) + 1,
        )
        return PasteError("unreadable_move", message, line.number)


def solution_in(lines: list[Line]) -> Solution:
    """Prose may stand above, below and after moves, but a line of it among them is refused."""
    solution = Solution()
    for line in lines:
        if line.text.strip():
            solution.read(line)
    return solution


def moves_on(line: Line) -> list[Written]:
    """The moves of one line, taken by itself."""
    return Solution()._moves_in(line)[0]


def _label_in(text: str) -> str:
    """As in "Solution: 3a 4b" and "Part 2:", but not "Moves: 34" or "3a 4b and then:"."""
    label = _LABEL.match(text)
    if not label or _FIGURE.fullmatch(text.strip()) or _leading(label[0])[0]:
        return ""
    if text[label.end() : label.end() + 1].isdigit() and not _HEADING.fullmatch(label[0]):
        return ""  # FreeCell Pro's "Att.:12"
    moves, rest = _leading(text[label.end() :])
    return label[0] if moves or not rest else ""


def _leading(text: str) -> tuple[list[Written], str]:
    return leading_moves(text, 0, is_numbered=False)[:2]
