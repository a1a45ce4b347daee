"""fc-solve's output as it prints it: a banner, moves or boards or both, and its statistics."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from operator import sub

from games.analysis.text.cards import cards_in
from games.analysis.text.headers import Header, gives_foundations
from games.analysis.text.lines import Line, PasteError, quoted
from games.analysis.text.messages import _, ngettext
from games.analysis.text.notations import Notation, Written
from games.engine import MAX_CELLS, SUITS, Card, Move, Position
from games.engine.notation import CELL_NAMES, COLUMN_NAMES, HOME
from games.engine.positions import COLUMNS
from games.engine.transfers import Transfer, carry

_FLAGS = re.IGNORECASE | re.ASCII
_SIGNATURE = re.compile(
    r"(?:-=){6,}-?|This game is solveable\.?|Total number of states checked is \d+\.?"
    r"|This scan generated \d+ states\.?",
    _FLAGS,
)
_SEPARATOR = re.compile("={20}")
_PART_OF_A_BOARD = re.compile(r"(?:Freecells:|[\s:-]|(?:10|\w)[CDHS]\b)*+", _FLAGS)
_CARD = re.compile(r"(?:10|\w)[CDHS]", _FLAGS)
_WIDTH = 4
_LONGEST_BOARD = 2000
_TOP_OF_A_BOARD = 6
_DRAWN_CELLS = re.compile(r"---(?: ---)*+")


@dataclass(frozen=True)
class Output:
    lines: list[Line]
    """What is left to read as any other text: a title, the first board and the moves."""
    later_boards: list[list[Line]]
    is_signed: bool
    """It has fc-solve's banner or statistics."""
    cells: int | None
    """How many it draws."""


def take_apart(lines: list[Line]) -> Output:
    """Any other text comes through whole."""
    kept: list[Line] = []
    later: list[list[Line]] = []
    has_a_board = is_signed = in_later_board = False
    for line in lines:
        if gives_foundations(line.text):
            in_later_board, has_a_board = has_a_board, True
            later += [[]] * in_later_board
        elif in_later_board:
            in_later_board = bool(_PART_OF_A_BOARD.fullmatch(line.text))
        if in_later_board:
            later[-1].append(line)
        elif _SIGNATURE.fullmatch(line.text.strip()):
            is_signed = True
        elif not _SEPARATOR.fullmatch(line.text.strip()):
            kept.append(line)
    cells = _cells_drawn(lines) if is_signed else None
    if cells and cells > MAX_CELLS:
        message = ngettext(
            "This game has %(count)s free cell. One here has 0 to %(limit)s.",
            "This game has %(count)s free cells. One here has 0 to %(limit)s.",
            cells,
            limit=MAX_CELLS,
        )
        raise PasteError("too_many_cells", message)
    return Output(kept, later, is_signed, cells)


def moves_shown(start: Position, boards: list[list[Line]], said: list[Written]) -> list[Written]:
    """The move between each board and the next. Moves that are written too must agree."""
    moves: list[Written] = []
    for lines, written in zip_longest(boards, said):
        if lines is None:
            moves.append(written)
            continue
        reached = _position(lines)
        move, line = _move_between(start, reached), lines[0].number
        if move is None:
            raise _does_not_follow(line)
        if written and not _agrees(written, move):
            message = _(
                "%(move)s is not the move that gives the board on line %(line)s.",
                move=quoted(written.text),
                line=line,
            )
            raise PasteError("two_boards", message, written.line)
        moves.append(Written(move, written.line if written else line, str(move), Notation.BOARDS))
        start = reached
    return moves


def _position(lines: list[Line]) -> Position:
    """With -p a column is a line, and without it the cards stand under eight pairs of dashes.

    Nothing is checked here, since only the board that the last one leads to is believed.
    """
    if sum(len(line.text) + 1 for line in lines) > _LONGEST_BOARD:
        raise _does_not_follow(lines[0].number)
    header = Header()
    body = [line.text for line in lines if line.text.strip() and not header.take(line)]
    columns: list[list[Card]] = [[] for _column in range(COLUMNS)]
    dashes = next((text for text in body if text.split() == ["--"] * COLUMNS), None)
    for depth, text in enumerate(body):
        for card in _CARD.finditer(text):
            place = (card.end() - dashes.index("-")) // _WIDTH if dashes else depth
            columns[min(max(place, 0), COLUMNS - 1)] += cards_in(card[0])
    cells = (*header.cells, *[None] * MAX_CELLS)[:MAX_CELLS]
    return Position(tuple(map(tuple, columns)), cells, tuple(header.foundations))


def _does_not_follow(line: int) -> PasteError:
    message = _(
        "This board is not one move on from the one before. Paste one game at a time, with every "
        "board whole and spaced as it was printed."
    )
    return PasteError("two_boards", message, line)


def _move_between(before: Position, after: Position) -> Move | None:
    def sizes(position: Position) -> list[int]:
        held = [int(card is not None) for card in position.cells]
        return [*map(len, position.columns), *held, *position.foundations]

    changes = map(sub, sizes(after), sizes(before))
    gain = dict(zip(COLUMN_NAMES + CELL_NAMES + SUITS, changes, strict=True))
    source, destination = min(gain, key=gain.__getitem__), max(gain, key=gain.__getitem__)
    count = gain[destination]
    if count < 1 or gain[source] != -count or source in SUITS:
        return None
    if carry(before, Transfer(source, destination, count)) != after:
        return None
    return Move(source, HOME if destination in SUITS else destination, count)


def _agrees(written: Written, shown: Move) -> bool:
    """With -sn, a move has no count."""
    return written.move in (shown, Move(shown.source, shown.destination))


def _cells_drawn(lines: list[Line]) -> int | None:
    """Dashes stand under each cell. With -p each takes four spaces, unless lines were trimmed."""
    at = next((i for i, line in enumerate(lines) if gives_foundations(line.text)), len(lines))
    home, *below = [line.text for line in lines[at : at + _TOP_OF_A_BOARD]] or [""]
    cells = sum(len(text.split()) for text in below if _DRAWN_CELLS.fullmatch(text.strip()))
    if home.endswith(" ") and below and below[0].startswith("Freecells:"):
        cells, rest = divmod(len(below[0]) - len("Freecells:"), _WIDTH)
        return None if rest else cells
    return cells or None
