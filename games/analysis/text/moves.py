"""Finding the moves in a pasted solution. `readings` decides what they mean."""

import re
from typing import NamedTuple

from games.analysis.text.cards import WORD, cards_in, in_letters
from games.analysis.text.lines import Line, PasteError, lines_of, quoted
from games.analysis.text.titles import LEADING_DEAL, NAMED_DEAL
from games.engine import Move
from games.engine.notation import CELL_NAMES, COLUMN_NAMES, HOME

MAX_MOVES = 2000

_FLAGS = re.IGNORECASE | re.ASCII
_MOVE = re.compile(r"[1-8a-dh][1-8a-dh](?:v[1-9a-f])?", _FLAGS)
_WORD = re.compile(r"""[^\s,;|/"'\[\](){}]+""")
_ARROW = re.compile(r"(?<=\w)(?:->?|>|→)(?=\w)")
_COUNTER = re.compile(r"\d{1,4}[.):](?=[\s\w])")
_LABEL = re.compile(r"[\s\"]*(?:[a-z]{4}|#)[^:]{0,60}:", _FLAGS)
_COMMENT = re.compile(r"#|//")
_MOVES_HEADING = re.compile(r"\W{0,3}(?:moves|solution)\W*", _FLAGS)
_SENTENCE = re.compile(
    r"\s*move (?:a card|(\d{1,2}) cards) from (stack [0-7]|freecell [0-3]) "
    r"to (stack [0-7]|freecell [0-3]|the foundations)\.?\s*",
    _FLAGS,
)


class Written(NamedTuple):
    move: Move
    line: int


def split_record(text: str) -> tuple[str, str]:
    """The board in a text, and the moves below it. Either may be empty.

    The second part keeps the lines of the first, blank, so that messages give the right line.
    """
    lines = [line.text for line in lines_of(text)]
    board_at = next((i for i, line in enumerate(lines) if _is_cards(line)), None)
    below = range(board_at or 0, len(lines))
    moves_at = next((i for i in below if _opens_the_moves(lines[i])), None)
    if moves_at is None:
        return text, ""
    if board_at is None:
        return "", text
    return "\n".join(lines[:moves_at]), "\n" * moves_at + "\n".join(lines[moves_at:])


def read_moves(text: str) -> list[Written]:
    """At least one move, or PasteError."""
    moves = _sentences(lines_of(text)) or _notation(lines_of(split_record(text)[1] or text))
    if not moves:
        raise PasteError("no_moves", "There are no moves in this text. Write them like 3a 32 7h.")
    if len(moves) > MAX_MOVES:
        raise PasteError("too_large", f"A solution has at most {MAX_MOVES:,} moves.")
    return moves


def _is_cards(text: str) -> bool:
    """1h and 2c are both cards and moves, so it takes a card that is no move, like KS."""
    words = [word for word in WORD.findall(in_letters(text)) if cards_in(word)]
    return len("".join(words)) >= len("AC2C3C") and not all(map(_moves_in, words))


def _opens_the_moves(text: str) -> bool:
    if _MOVES_HEADING.fullmatch(text):
        return True
    words = _words(text)
    return len(words) > 1 and all(map(_moves_in, words)) and not all(map(cards_in, words))


def _notation(lines: list[Line]) -> list[Written]:
    """Prose may stand above and below the moves, but a stray word among them is a slip."""
    written = [line for line in lines if line.text.strip()]
    if written and (deal := LEADING_DEAL.match(written[0].text)):
        written[0] = Line(written[0].number, written[0].text[deal.end() :])
    worded = [(line.number, words) for line in written if (words := _words(line.text))]
    with_moves = [number for number, words in worded if not _is_prose(words)]
    moves: list[Written] = []
    for number, words in worded:
        if with_moves and with_moves[0] <= number <= with_moves[-1]:
            for word in words:
                if not (found := _moves_in(word)):
                    raise _not_a_move(word, len(moves) + 1, number)
                moves += [Written(move, number) for move in found]
    return moves


def _words(text: str) -> list[str]:
    if label := _LABEL.match(text):
        text = text[label.end() :]
        if text.strip().replace(":", "").isdigit():  # "Moves: 34", "Time: 1:12"
            return []
    text = _COMMENT.split(NAMED_DEAL.sub("title", text) if "#" not in text else text)[0]
    words = _WORD.findall(_COUNTER.sub(_unless_a_move, text))
    return [word.strip(".") for word in words if any(map(str.isalnum, word))]


def _unless_a_move(counter: re.Match[str]) -> str:
    """In "12. 3a" the 12 counts the moves. In "3a 12. " it is the last of them."""
    return " " if counter.string[counter.end() : counter.end() + 8].strip() else counter[0]


def _is_prose(words: list[str]) -> bool:
    others = [word for word in words if not _moves_in(word)]
    is_wordy = any(len(word) > 3 or (len(word) == 3 and word.isalpha()) for word in others)
    return is_wordy and len(others) >= len(words) / 2


def _moves_in(word: str) -> list[Move]:
    """One move, or several run together. Empty if the word is anything else."""
    word = _ARROW.sub("", word)
    is_a_year = len(word) > 2 and word.isdigit()
    if is_a_year or _MOVE.sub("", word):
        return []
    return [Move.parse(move) for move in _MOVE.findall(word)]


def _not_a_move(word: str, index: int, line: int) -> PasteError:
    message = (
        f"{quoted(word)}, in place of move {index}, is not a move. Write where from and where to, "
        "like 3a or 26v4: columns are 1-8, cells a-d and home is h."
    )
    return PasteError("unreadable_move", message, line)


def _sentences(lines: list[Line]) -> list[Written]:
    """fc-solve's own output without -sn, which may have boards between the moves."""
    moves: list[Written] = []
    for number, text in lines:
        if said := _SENTENCE.fullmatch(text):
            source, destination = _pile(said[2]), _pile(said[3])
            count = int(said[1] or 1) if destination in COLUMN_NAMES else None
            moves.append(Written(Move(source, destination, count), number))
        elif moves and text.lstrip().lower().startswith("move "):
            raise _not_a_move(text.strip(), len(moves) + 1, number)
    return moves


def _pile(words: str) -> str:
    kind, index = words.lower().split()
    return (
        {"stack": COLUMN_NAMES, "freecell": CELL_NAMES}[kind][int(index)]
        if index.isdigit()
        else HOME
    )
