"""One pasted text, in its parts: a title, a board and the moves below it. Any may be lacking."""

from dataclasses import dataclass

from games.analysis.text import fc_solve
from games.analysis.text.boards import Board, board_in
from games.analysis.text.cards import cards_in, in_letters
from games.analysis.text.headers import gives_foundations
from games.analysis.text.lines import Line, PasteError, lines_of
from games.analysis.text.messages import Message, _, grouped, ngettext
from games.analysis.text.moves import MAX_MOVES, TOO_MANY_MOVES, Remark, moves_on, solution_in
from games.analysis.text.notations import Notation, Written, is_a_sentence, moves_among
from games.analysis.text.readings import Reading
from games.analysis.text.strips import Strip, strip_of
from games.analysis.text.titles import named_cells, named_deal, without_title
from games.engine import MAX_CELLS, RANKS, Card, Move
from games.engine.notation import HOME

_MOST_TEXT = 64 * 1024
_MOST_LINES = 3000
_PLAIN_READINGS = [reading for reading in Reading if not reading.takes_any_run]


@dataclass(frozen=True)
class Record:
    title: list[Line]
    board: Board | None
    moves: list[Written]
    remarks: list[Remark]
    output: fc_solve.Output

    @property
    def doubt(self) -> PasteError | None:
        """The refusal for the first remark that may hold a move."""
        return next((remark.refusal() for remark in self.remarks if remark.doubt), None)

    @property
    def cells(self) -> int | None:
        named = named_cells(self.title)
        return named if self.output.cells is None else self.output.cells

    @property
    def readings(self) -> tuple[list[Reading], list[Reading]]:
        """Those that its writer is likely to mean, and those that only a win would prove."""
        has_counts = any(isinstance(w.move, Move) and w.move.count for w in self.moves)
        match self.moves[0].notation:
            case Notation.BOARDS | Notation.SENTENCE:
                return [Reading.ONE_CARD_MANUAL], []
            case Notation.CARDS:
                return [Reading.ONE_CARD_MANUAL, Reading.ONE_CARD], []
        if self.output.is_signed:
            usual = Reading.ONE_CARD_MANUAL if has_counts else Reading.ANY_RUN_MANUAL
            return [usual], [reading for reading in _PLAIN_READINGS[::-1] if reading != usual]
        # Whoever writes a count on one move does so on every run.
        likely = sorted(_PLAIN_READINGS, key=lambda each: has_counts and each.takes_longest_run)
        return likely, [Reading.ANY_RUN, Reading.ANY_RUN_MANUAL]

    def describe_moves(self, reading: Reading) -> Message:
        count, notation = len(self.moves), self.moves[0].notation
        # Only that notation has bare moves.
        rules = reading.description if notation is Notation.PILES else reading.automatic_moves
        if notation is Notation.SENTENCE:
            return ngettext(
                "%(count)s move, written in fc-solve's sentences: %(rules)s.",
                "%(count)s moves, written in fc-solve's sentences: %(rules)s.",
                count,
                rules=rules,
            )
        if notation is Notation.CARDS:
            return ngettext(
                "%(count)s move, written by the names of the cards: %(rules)s.",
                "%(count)s moves, written by the names of the cards: %(rules)s.",
                count,
                rules=rules,
            )
        if notation is Notation.BOARDS:
            return ngettext(
                "%(count)s move, written as one board after another: %(rules)s.",
                "%(count)s moves, written as one board after another: %(rules)s.",
                count,
                rules=rules,
            )
        if "f" in _home_letters(self.moves):
            return ngettext(
                "%(count)s move, written from pile to pile, with f for home: %(rules)s.",
                "%(count)s moves, written from pile to pile, with f for home: %(rules)s.",
                count,
                rules=rules,
            )
        # Translators: %(rules)s is a whole statement, such as "automatic moves are left out".
        return ngettext(
            "%(count)s move, written from pile to pile: %(rules)s.",
            "%(count)s moves, written from pile to pile: %(rules)s.",
            count,
            rules=rules,
        )


def read_record(text: str, *, expects_board: bool) -> Record:
    """A text that should be a board is read as one unless it is a title or has moves."""
    output = fc_solve.take_apart(lines_of(text))
    _check_size(output)
    moves_at = _end_of_board(output.lines)
    board = board_in(output.lines[:moves_at]) if moves_at else None
    solution = solution_in(output.lines[moves_at:])
    if expects_board and not (board or solution.moves or _is_a_title(solution.title)):
        board, solution = board_in(output.lines), solution_in([])
    title, remarks, moves = solution.title, solution.remarks, solution.moves
    _check_home_letter(moves)
    if board:
        title = board.other_lines + title
        rests = ((n, without_title(text, is_first=True)) for n, text in board.other_lines)
        remarks = [Remark(n, rest) for n, rest in rests if any(map(str.isalnum, rest))] + remarks
        moves = fc_solve.moves_shown(board.with_cells(MAX_CELLS), output.later_boards, moves)
    return Record(title, board, moves, remarks, output)


def _check_size(output: fc_solve.Output) -> None:
    """fc-solve's boards and sentences are quick to read. Text of unknown form is not."""
    lines = [text for _number, text in output.lines if text.strip()]
    others = [text for text in lines if not is_a_sentence(text)]
    if max(len(output.later_boards), len(lines) - len(others)) > MAX_MOVES:
        raise PasteError("too_large", TOO_MANY_MOVES)
    if len(others) > _MOST_LINES or sum(map(len, others)) > _MOST_TEXT:
        message = _(
            "The text is over the limit of %(size)s KB or %(limit)s lines. "
            "Only fc-solve's output may be longer.",
            size=_MOST_TEXT // 1024,
            limit=grouped(_MOST_LINES),
        )
        raise PasteError("too_large", message)


def _end_of_board(lines: list[Line]) -> int:
    """How many of the lines are a board's, with its title. None are if there is no board."""
    seen: set[Card] = set()
    is_a_board, moves_above = False, None
    for index, line in enumerate(lines):
        if not line.text.strip():
            continue
        strip, moves = _strip(line), moves_on(line)
        if gives_foundations(line.text):
            is_a_board = True
        elif _lists_cards(strip, moves, seen):
            seen.update(strip.cards)
            is_a_board |= len(seen) > len(RANKS) and len(moves) < len(strip.cards)
        elif is_a_board and (moves or any(map(_is_only_a_move, moves_among(line.text)))):
            return index
        elif len(moves) > 1 or (moves and not moves[0].text.isdigit()):  # That may be the deal.
            moves_above = moves_above or line
        if is_a_board and moves_above:
            message = _(
                "These moves stand above a board. Put the board first, and its moves below."
            )
            raise PasteError("moves_above_board", message, moves_above.number)
    return len(lines) if is_a_board else 0


def _lists_cards(strip: Strip, moves: list[Written], seen: set[Card]) -> bool:
    """2h and 5c are both cards and moves. They are moves if those cards are already placed."""
    if len(strip.cards) <= len(strip.strays) or any(w.notation is Notation.CARDS for w in moves):
        return False
    return len(strip.cards) > len(moves) or not (strip.strays or seen.issuperset(strip.cards))


def _is_only_a_move(word: str) -> bool:
    """Like 3a, which is no number, word or card."""
    return not (word.isdigit() or word.isalpha() or cards_in(word))


def _is_a_title(lines: list[Line]) -> bool:
    return len(lines) == 1 and len(_strip(lines[0]).cards) < 2 and named_deal(lines) is not None


def _strip(line: Line) -> Strip:
    return strip_of(Line(line.number, in_letters(line.text)))


def _home_letters(moves: list[Written]) -> dict[str, Written]:
    """The first move home that is written with each letter."""
    home = [w for w in moves if isinstance(w.move, Move) and w.move.destination == HOME]
    return {w.text[-1].lower(): w for w in reversed(home) if w.notation is Notation.PILES}


def _check_home_letter(moves: list[Written]) -> None:
    """Where home is h, an f more likely stands for some free cell."""
    letters = _home_letters(moves)
    if "f" in letters and "h" in letters:
        message = _(
            "These moves use both f and h, so “%(move)s” may go to a free cell or a "
            "foundation. Write cells as a-d, and home as h.",
            move=letters["f"].text,
        )
        raise PasteError("ambiguous_moves", message, letters["f"].line)
