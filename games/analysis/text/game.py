"""From a deal's number, a board's text and a solution's text to one game, and how it was read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, islice

from games import engine
from games.analysis.text.lines import MAX_BYTES, PasteError, quoted
from games.analysis.text.messages import Message, _, joined, ngettext
from games.analysis.text.moves import Remark
from games.analysis.text.numbers import number_of
from games.analysis.text.readings import Reading, Replayed, replay
from games.analysis.text.records import Record, read_record
from games.analysis.text.titles import deal_number, is_a_number, named_deal

_MOST_REMARKS = 8

Records = dict[str, Record]
"""By the field that the text came in."""


@dataclass(frozen=True)
class PastedGame:
    deal: int | None
    is_from_cards: bool
    """The number was worked out from the cards, so whoever pasted them may not know it."""
    play: engine.Play
    notes: tuple[Message, ...]
    """How the text was read and what was left out. None gives away the cards' number."""
    reading: Reading | None = None
    """None without moves."""
    alternatives: tuple[Reading, ...] = ()


def read_game(
    *,
    deal: int | None = None,
    board: str | None = None,
    cells: int | None = None,
    solution: str | None = None,
    reading: Reading | None = None,
) -> PastedGame:
    """Either text may hold a title, a board and moves. Raises PasteError where they disagree."""
    if board is not None and is_a_number(board):
        deal, board = deal_number(board), None
    records = _records(board, solution)
    notes: list[Message] = []
    cells = _cells(records, cells, notes)
    start = _board(records, deal, cells, notes)
    is_from_cards = start is not None and deal is None
    if start is None:
        deal = deal or _deal_in_title(records, notes)
        start = engine.deal(deal, cells)
    deal = deal or number_of(start)
    objection = _other_deal(records, start, notes)

    play = engine.Play.begin(start, autoplay=not reading or reading.autoplay)
    with_moves = [field for field, record in records.items() if record.moves]
    if not with_moves:
        return PastedGame(deal, is_from_cards, play, (*notes, *_left_out(records)))
    field = with_moves[-1]
    with _blaming(field):
        replayed = _replay(records[field], start, reading, None if is_from_cards else objection)
    notes.append(records[field].describe_moves(replayed.reading))
    if len(with_moves) > 1:
        notes.append(_("Left out: the moves under the board, since others were given beside it."))
    notes += _left_out(records)
    return PastedGame(
        deal, is_from_cards, replayed.play, tuple(notes), replayed.reading, replayed.alternatives
    )


def _records(board: str | None, solution: str | None) -> Records:
    if board and solution and len(board) + len(solution) > MAX_BYTES:
        message = _("Together, the two texts are over %(size)s KB.", size=MAX_BYTES // 1024)
        raise PasteError("too_large", message)
    records: Records = {}
    for field, text in {"board": board, "solution": solution}.items():
        if text is None:
            continue
        with _blaming(field):
            record = records[field] = read_record(text, expects_board=field == "board")
            if not record.moves and record.doubt:
                raise record.doubt
            if not record.moves and field == "solution":
                message = _("There are no moves in this text. Write them like 3a 32 7h.")
                raise PasteError("no_moves", message)
    return records


def _cells(records: Records, chosen: int | None, notes: list[Message]) -> int:
    named: set[int] = set()
    for field, record in records.items():
        with _blaming(field):
            named |= {cells for cells in [record.cells] if cells is not None}
    if chosen is not None:
        notes += [
            ngettext(
                "%(count)s free cell, as chosen. The text says %(other)s.",
                "%(count)s free cells, as chosen. The text says %(other)s.",
                chosen,
                other=n,
            )
            for n in named - {chosen}
        ]
        return chosen
    if len(named) > 1:
        message = _(
            "The board and the moves give %(one)s and %(other)s free cells. Choose how many.",
            one=min(named),
            other=max(named),
        )
        raise PasteError("ambiguous_title", message)
    notes += [
        ngettext(
            "%(count)s free cell, as the text says.", "%(count)s free cells, as the text says.", n
        )
        for n in named - {engine.MAX_CELLS}
    ]
    return min(named, default=engine.MAX_CELLS)


def _board(
    records: Records, deal: int | None, cells: int, notes: list[Message]
) -> engine.Position | None:
    start = engine.deal(deal, cells) if deal else None
    for field, record in records.items():
        if record.board is None:
            continue
        with _blaming(field):
            position = record.board.with_cells(cells)
            if start not in (None, position):
                raise PasteError("two_boards", _say_other_board(deal))
        if start is None:
            notes.append(record.board.description)
        start = position
    return start


def _say_other_board(deal: int | None) -> Message:
    if deal:
        return _(
            "These moves come with a board that is not deal %(deal)s. Give only one.", deal=deal
        )
    return _("These moves come with a board that is not the board given. Give only one.")


def _deal_in_title(records: Records, notes: list[Message]) -> int:
    for field, record in records.items():
        with _blaming(field):
            if deal := named_deal(record.title):
                notes.insert(0, _("Deal %(deal)s, as the text says.", deal=deal))
                return deal
    raise PasteError("no_deal", _("Give a deal number or a board."))


def _other_deal(
    records: Records, start: engine.Position, notes: list[Message]
) -> PasteError | None:
    """The objection of a title that does not name this start."""
    for record in records.values():
        try:
            named = named_deal(record.title)
        except PasteError as fault:
            notes.append(joined(_("The title's deal number was not used."), fault.message))
            return fault
        if named and engine.deal(named).columns != start.columns:
            notes.append(
                _(
                    "The title says deal %(deal)s, which does not start with these cards.",
                    deal=named,
                )
            )
            message = _(
                "These moves say that they are for deal %(deal)s. Give only one deal.", deal=named
            )
            return PasteError("ambiguous_title", message)
    return None


def _replay(
    record: Record, start: engine.Position, reading: Reading | None, objection: PasteError | None
) -> Replayed:
    """Only a win proves that the moves are for these cards, and that none was left out."""
    objection = record.doubt or objection
    likely, unlikely = ([reading], []) if reading else record.readings
    try:
        replayed = replay(start, record.moves, likely, unlikely)
    except PasteError as fault:
        raise objection or fault from None
    if objection and not replayed.play.position.is_won:
        raise objection
    return replayed


def _left_out(records: Records) -> list[Message]:
    notes = [
        _say_left_out(field if len(records) > 1 else None, line, remarks)
        for field, record in records.items()
        for line, remarks in groupby(record.remarks, key=lambda remark: remark.line)
    ]
    if (more := len(notes) - _MOST_REMARKS) > 1:
        notes[_MOST_REMARKS:] = [
            ngettext(
                "Left out: remarks on %(count)s more line.",
                "Left out: remarks on %(count)s more lines.",
                more,
            )
        ]
    return notes


def _say_left_out(field: str | None, line: int, remarks: Iterator[Remark]) -> Message:
    text = joined(*(quoted(remark.text) for remark in islice(remarks, _MOST_REMARKS)), by=", ")
    if field == "board":
        return _("Left out of line %(line)s of the board: %(text)s", line=line, text=text)
    if field == "solution":
        return _("Left out of line %(line)s of the solution: %(text)s", line=line, text=text)
    return _("Left out of line %(line)s: %(text)s", line=line, text=text)


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except PasteError as fault:
        fault.field = field
        raise
