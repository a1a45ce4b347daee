"""The three ways to write a move. Each reader takes moves from the start of a line."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from games.analysis.text.cards import RANK, cards_in, in_letters
from games.analysis.text.lines import PasteError
from games.analysis.text.messages import _
from games.engine import Card, Move, Position, Reason
from games.engine.notation import CELL_NAMES, COLUMN_NAMES, HOME

_FLAGS = re.IGNORECASE | re.ASCII
_BETWEEN = r"""[\s,:;|/"'\[\](){}.!?*=_-]*+"""
_COUNTER = re.compile(rf"(\d{{1,4}}(?:-\d{{1,4}})?)(?:[.)]|:(?!\d)){_BETWEEN}", _FLAGS)
_GAP = re.compile(_BETWEEN)

_PAIR = r"[1-8a-dh](?:->?|>|→)?[1-8a-dfh](?:v[1-9a-f])?"
_NO_PAIRS = r"(?:\d\d/\d\d?/)?\d{3,}+\b|ha[a-z]*\b"  # A date, a year, or "have".
_PAIRS = re.compile(rf"(?!{_NO_PAIRS})(?:{_PAIR}(?:->?|>|→)?+)++(?!\w|'[a-z]|[:.]\d)", _FLAGS)
_SENTENCE = re.compile(
    r"move (?:a card|([1-9]\d?) cards?) from (stack [0-7]|freecell [0-3]) "
    r"to (stack [0-7]|freecell [0-3]|the foundations)\b",
    _FLAGS,
)
_CARD = rf"{RANK}[CDHS]\b"
_BY_CARD = re.compile(
    rf"(?:move )?(?P<card>{_CARD})(?:(?: (?:to|onto|on) | ?(?:->|→) ?)(?:the |an? )?(?:"
    rf"(?P<onto>{_CARD})|(?P<cell>temp|(?:free ?)?cell(?: (?P<letter>[a-d])\b(?! \w))?)"
    r"|(?P<column>(?:empty|free|new) (?:pile|column|stack))|home|foundations?)| out| home)\b",
    _FLAGS,
)


class Notation(Enum):
    PILES = auto()
    SENTENCE = auto()
    CARDS = auto()
    BOARDS = auto()


class CardMove(NamedTuple):
    """A move that names its card, as patsolve writes: "7C to 8D", "7C to temp", "AD out"."""

    card: Card
    onto: Card | None
    piles: str
    """Where it may go."""

    def in_position(self, position: Position) -> Move:
        cells = (() if card is None else (card,) for card in position.cells)
        piles = dict(zip(COLUMN_NAMES + CELL_NAMES, (*position.columns, *cells), strict=False))
        source = next((name for name, cards in piles.items() if self.card in cards), None)
        if source is None:
            raise PasteError(Reason.FOUNDATION_IS_FINAL, _("The %(card)s is home.", card=self.card))
        count = len(piles[source]) - piles[source].index(self.card)
        if count > 1 and self.piles != COLUMN_NAMES:
            raise PasteError(Reason.ONE_CARD_ONLY, _("The %(card)s is covered.", card=self.card))
        top = () if self.onto is None else (self.onto,)
        for name in self.piles:
            if name == HOME or (name in piles and piles[name][-1:] == top):
                return Move(source, name, count)
        if self.onto is not None:
            raise PasteError(
                Reason.DOES_NOT_FIT, _("No column ends in the %(card)s.", card=self.onto)
            )
        if self.piles == COLUMN_NAMES:
            raise PasteError(Reason.DOES_NOT_FIT, _("No column is empty."))
        raise PasteError(Reason.CELL_OCCUPIED, _("There is no empty free cell for it."))


class Written(NamedTuple):
    move: Move | CardMove
    line: int
    text: str
    """The move as it stands in the line."""
    notation: Notation


def leading_moves(text: str, line: int, *, is_numbered: bool) -> tuple[list[Written], str, bool]:
    """The moves that a line starts with, the rest of it, and whether moves are being numbered.

    "12." is a move unless the moves before it were numbered, since a count starts lower.
    """
    text = re.sub(r"\s+", " ", in_letters(text))
    moves: list[Written] = []
    at = _past_gap(text, 0)
    while True:
        counter = _COUNTER.match(text, at)
        counts = counter and (is_numbered or not _PAIRS.fullmatch(counter[1]))
        if counter and counts and (read := _moves_at(text, counter.end(), line)):
            is_numbered = True
        elif not (read := _moves_at(text, at, line)):
            return moves, text[at:].strip(), is_numbered
        found, end = read
        moves += found
        at = _past_gap(text, end)


def moves_among(text: str) -> Iterator[str]:
    """The words of a remark that read as moves."""
    text = in_letters(text)
    for word in re.finditer(r"(?<![\w:.'-])\w", text):
        if read := _moves_at(text, word.start(), 0):
            yield read[0][0].text


def is_a_sentence(text: str) -> bool:
    """A line of fc-solve's that holds one move and nothing else."""
    return _SENTENCE.fullmatch(text) is not None


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _moves_at(text: str, at: int, line: int) -> tuple[list[Written], int] | None:
    """One move, or several run together, and where they end."""
    if said := _SENTENCE.match(text, at):
        return [Written(_from_sentence(said), line, said[0], Notation.SENTENCE)], said.end()
    if said := _BY_CARD.match(text, at):
        return [Written(_by_card(said), line, said[0], Notation.CARDS)], said.end()
    if said := _PAIRS.match(text, at):
        pairs = re.findall(_PAIR, said[0], _FLAGS)
        return [Written(_from_pair(pair), line, pair, Notation.PILES) for pair in pairs], said.end()
    return None


def _from_pair(pair: str) -> Move:
    """`3a`, `3-a` or `26v4`. Some write home as f, for foundation."""
    plain = re.sub(r"\W", "", pair.lower())
    return Move.parse(plain[:2].replace("f", HOME) + plain[2:])


def _from_sentence(said: re.Match[str]) -> Move:
    """fc-solve's "Move 2 cards from stack 3 to stack 0", which counts from 0."""
    names = {"stack": COLUMN_NAMES, "freecell": CELL_NAMES}
    source, destination = (
        names[kind][int(index)] if kind in names else HOME
        for kind, index in (said[2].lower().split(), said[3].lower().split())
    )
    return Move(source, destination, int(said[1] or 1))


def _by_card(said: re.Match[str]) -> CardMove:
    (card,), onto = cards_in(said["card"]), cards_in(said["onto"] or "")
    if said["cell"]:
        piles = (said["letter"] or CELL_NAMES).lower()
    else:
        piles = COLUMN_NAMES if onto or said["column"] else HOME
    return CardMove(card, onto[0] if onto else None, piles)
