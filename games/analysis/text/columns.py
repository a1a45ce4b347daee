"""Deciding whether strips are columns, rows or one long line, and making columns of them."""

from itertools import accumulate, pairwise, takewhile

from games.analysis.text.lines import PasteError
from games.analysis.text.numbers import number_of
from games.analysis.text.strips import Strip
from games.engine import DECK, Card, Position
from games.engine.positions import COLUMNS

Columns = list[list[Card]]

_DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]


def columns_of(strips: list[Strip], *, in_progress: bool) -> Columns:
    filled = [strip for strip in strips if strip.holds_cards]
    lengths = [len(strip.cards) for strip in filled]
    labelled = [strip for strip in strips if strip.is_labelled and not strip.strays]
    if sorted(lengths, reverse=True) == _DEALT_COLUMNS:
        return [strip.cards for strip in filled]
    if len(labelled) == COLUMNS and all(strip.is_labelled for strip in filled):
        return [strip.cards for strip in labelled]
    if lengths == _DEALT_ROWS:
        return _from_rows(strips)
    if columns := _from_sequence(filled):
        return columns
    if not labelled and _are_rows(strips, filled):
        return _from_rows(strips)
    return _with_empty_columns(strips, filled, in_progress=in_progress or bool(labelled))


def _from_sequence(filled: list[Strip]) -> Columns | None:
    """52 cards in the order dealt, or in any lines at all if that makes a numbered deal."""
    cards = [card for strip in filled for card in strip.cards]
    if len(cards) != len(DECK):
        return None
    across = [cards[column::COLUMNS] for column in range(COLUMNS)]
    down = [cards[start:end] for start, end in pairwise(accumulate(_DEALT_COLUMNS, initial=0))]
    for columns in (across, down):
        if number_of(Position.opening(columns)):
            return columns
    return across if len(filled) in (1, len(DECK)) else None


def _are_rows(strips: list[Strip], filled: list[Strip]) -> bool:
    lengths = [len(strip.cards) for strip in filled]
    if lengths[0] > COLUMNS or lengths != sorted(lengths, reverse=True):
        return False
    has_gaps = any(len(strip.slots) > len(strip.cards) or strip.is_spaced_out for strip in filled)
    is_ruled = any(strip.is_ruler for strip in strips)
    starts_full = lengths[0] == COLUMNS and len(filled) < COLUMNS
    skips_lines = filled[-1].line - filled[0].line >= len(filled)
    return has_gaps or is_ruled or len(filled) > COLUMNS or (starts_full and not skips_lines)


def _from_rows(strips: list[Strip]) -> Columns:
    rows = [strip for strip in strips if strip.holds_cards]
    above = [strip for strip in strips if strip.line < rows[0].line]
    guide = next((s for s in [rows[0], *reversed(above)] if len(s.slots) == COLUMNS), rows[0])
    columns: Columns = [[] for _ in range(COLUMNS)]
    for depth, row in enumerate(rows):
        for place, slot in zip(_places(row, guide), row.slots, strict=True):
            if slot.card is None:
                continue
            if place >= COLUMNS or len(columns[place]) != depth:
                message = (
                    f"The {slot.card.name} is not under a card of the row above. "
                    "Mark each empty place in a row with --."
                )
                raise PasteError("wrong_shape", message, row.line)
            columns[place].append(slot.card)
    return columns


def _places(row: Strip, guide: Strip) -> list[int]:
    """A short row that is spaced out lines up under the top row, or a line of placeholders."""
    if len(row.slots) >= COLUMNS or not row.is_spaced_out:
        return list(range(len(row.slots)))
    if len(guide.slots) < COLUMNS:
        message = "This row has fewer than eight places. Mark each empty column with --."
        raise PasteError("wrong_shape", message, guide.line)
    return [
        min(range(COLUMNS), key=lambda place: abs(guide.slots[place].middle - slot.middle))
        for slot in row.slots
    ]


def _with_empty_columns(strips: list[Strip], filled: list[Strip], *, in_progress: bool) -> Columns:
    """A line a column, where a blank one keeps an empty column in its place."""
    if len(filled) == COLUMNS:
        return [strip.cards for strip in filled]
    first, last = strips.index(filled[0]), strips.index(filled[-1])
    block = [s.cards for s in strips[first : last + 1] if s.holds_cards or s.is_empty_column]
    above = len(list(takewhile(lambda strip: strip.is_empty_column, reversed(strips[:first]))))
    lacking = COLUMNS - len(block)
    if lacking < 0 or (lacking and not in_progress and above < lacking):
        shape = ", ".join(str(len(cards)) for cards in block[: 2 * COLUMNS])
        raise PasteError(
            "wrong_shape",
            f"Lines {filled[0].line} to {filled[-1].line} hold {shape} cards. Write eight columns, "
            "a line each, or rows of eight, or all 52 cards on one line.",
        )
    above = min(above, lacking)
    return [*([] for _ in range(above)), *block, *([] for _ in range(lacking - above))]
