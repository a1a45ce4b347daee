"""The shapes in which a board is written, with a reader for each. `boards` chooses among them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, chain, dropwhile, pairwise, permutations, product, takewhile

from games.analysis.text.lines import PasteError
from games.analysis.text.messages import Message, _, joined
from games.analysis.text.numbers import number_of
from games.analysis.text.strips import DEALT_COLUMNS, Slot, Strip, get_shorter, may_be_rows
from games.engine import DECK, MAX_CELLS, Card, Position
from games.engine.cards import ACE
from games.engine.positions import COLUMNS

Columns = list[list[Card]]

_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_BLANK = Strip(0)
# Translators: A pasted board's shape. It follows "The board:".
IN_COLUMNS = _("a column on each line")
# Translators: A pasted board's shape. It follows "The board:".
IN_ROWS = _("rows across the eight columns")
HOW_TO_MARK = _("Mark each empty place in a row with --.")


@dataclass(frozen=True)
class Layout:
    description: Message
    columns: Columns
    is_a_guess: bool = False
    """The text does not show that it has this shape, so only a likely position is believed."""
    cells: tuple[Card | None, ...] = ()
    home: tuple[Card, ...] = ()
    """These two are from lines without a label."""
    squeezed_row: Strip | None = None
    """A short row whose cards could be in any of the columns, which are therefore unknown."""

    def beside(self, cells: tuple[Card | None, ...], home: tuple[Card, ...]) -> "Layout":
        held = " ".join(str(card) for card in cells if card is not None)
        values = {"shape": self.description, "cells": held, "home": " ".join(map(str, home))}
        if held and home:
            # Translators: As in "a column on each line, with 8D QS in the free cells and AH home".
            description = _(
                "%(shape)s, with %(cells)s in the free cells and %(home)s home", **values
            )
        elif home:
            description = _("%(shape)s, with %(home)s home", **values)
        else:
            description = _("%(shape)s, with %(cells)s in the free cells", **values)
        return replace(self, description=description, is_a_guess=True, cells=cells, home=home)

    @property
    def is_likely(self) -> bool:
        """In a game that was dealt, each card past the dealt ones builds on the one before."""
        return all(
            card.builds_on(under)
            for column, dealt in zip(self.columns, DEALT_COLUMNS, strict=False)
            for under, card in pairwise(column[dealt - 1 :])
        )


def as_a_deal(strips: list[Strip]) -> Layout | None:
    """The shapes that 52 cards have only when they are freshly dealt."""
    filled = _filled(strips)
    lengths = [len(strip.cards) for strip in filled]
    if sorted(lengths, reverse=True) == DEALT_COLUMNS:
        return Layout(IN_COLUMNS, [strip.cards for strip in filled])
    if lengths == _DEALT_ROWS and sum(strip.is_labelled for strip in strips) != COLUMNS:
        return Layout(IN_ROWS, _under_each_other(filled, _guide(strips)))
    is_wrapped = max(lengths) - min(lengths[:-1] or lengths) <= 1
    return as_a_sequence(strips) if is_wrapped and not _has_holes(filled) else None


def as_a_sequence(strips: list[Strip]) -> Layout | None:
    """52 cards in the order dealt, or in any lines at all if that makes a numbered deal."""
    filled = _filled(strips)
    cards = [card for strip in filled for card in strip.cards]
    if len(cards) != len(DECK):
        return None
    ends = pairwise(accumulate(DEALT_COLUMNS, initial=0))
    across = Layout(_("52 cards in the order dealt"), [cards[n::COLUMNS] for n in range(COLUMNS)])
    down = Layout(_("52 cards, column after column"), [cards[start:end] for start, end in ends])
    for layout in (across, down):
        if number_of(Position.opening(layout.columns)):
            return layout
    return across if len(filled) in (1, len(DECK)) else None


def as_columns(strips: list[Strip], *, has_header: bool = False) -> Iterator[Layout]:
    """A line a column, where a blank one keeps an empty column in its place."""
    filled = _filled(strips)
    labelled = [strip for strip in strips if strip.is_labelled and not strip.strays]
    if len(labelled) == COLUMNS and all(strip.is_labelled for strip in filled):
        yield Layout(IN_COLUMNS, [strip.cards for strip in labelled])
        return
    if not labelled and (_guide(strips) or _look_like_rows(filled)):
        return
    above, block, below = _block(strips)
    may_end_in_cells = min(len(filled[0].cards), len(filled[-1].cards)) <= MAX_CELLS
    if len(filled) == COLUMNS and (has_header or not may_end_in_cells):
        block = filled
    lacking = COLUMNS - len(block)
    if labelled or has_header:  # The last empty columns may be left off.
        below = max(below, lacking - above)
    for first in range(max(lacking - below, 0), min(above, lacking) + 1):
        columns = [strip.cards for strip in [_BLANK] * first + block + [_BLANK] * (lacking - first)]
        empty = [str(number) for number, cards in enumerate(columns, start=1) if not cards]
        description = IN_COLUMNS
        if empty:
            description = _("a column on each line (empty: %(columns)s)", columns=", ".join(empty))
        yield Layout(description, columns, is_a_guess=not labelled and get_shorter(block))


def as_rows(strips: list[Strip], *, keeps_gaps: bool = False) -> Iterator[Layout]:
    """As on a screen. Raises for a card that has none above it."""
    rows, guide = _filled(strips), _guide(strips)
    if len(_block(strips)[1]) > len(rows) or max(len(row.cards) for row in rows) > COLUMNS:
        return
    if guide or _has_holes(rows):
        yield Layout(IN_ROWS, _under_each_other(rows, guide or _grid(rows)))
        return
    # Web pages squeeze spaces out, which pushes the cards of a short row to the left.
    short = next((row for row in rows if len(row.slots) < COLUMNS), None)
    is_wide = len(rows[0].slots) >= COLUMNS or any(strip.is_ruler for strip in strips)
    if is_wide and (not short or keeps_gaps or any(row.keeps_gaps for row in rows)):
        yield Layout(IN_ROWS, _under_each_other(rows, None), is_a_guess=True)
    elif may_be_rows(rows) and not any(row.is_labelled for row in rows if not is_wide):
        yield Layout(IN_ROWS, [], squeezed_row=short)


def as_patsolve(strips: list[Strip]) -> Iterator[Layout]:
    """Eight columns, then a line of free cells, then a line with the top card of each suit."""
    above, block, _below = _block(strips)
    for blanks in range(min(above, COLUMNS) + 1):
        lines = [_BLANK] * blanks + block
        columns, rest = lines[:COLUMNS], lines[COLUMNS:]
        if len(_filled(rest)) == 2:
            rest = _filled(rest)
        if len(rest) not in (1, 2) or any(strip.is_labelled for strip in rest):
            continue
        if not _filled(columns) or _look_like_rows(_filled(columns)):
            continue
        layout = Layout(IN_COLUMNS, [strip.cards for strip in columns])
        held = tuple(slot.card for slot in rest[0].slots)
        yield layout.beside(held, tuple(card for strip in rest[1:] for card in strip.cards))
        if len(rest) == 1 and all(card.rank == ACE for card in rest[0].cards):
            yield layout.beside((), tuple(rest[0].cards))  # The blank line may have been lost.


def ends_like_patsolve(strips: list[Strip]) -> bool:
    """It prints ten lines, blank or not, and dashes under them."""
    lines = list(dropwhile(lambda strip: not strip.slots, strips[::-1]))
    return len(lines) > COLUMNS + 2 and [slot.card for slot in lines[0].slots] == [None]


def with_loose_lines(strips: list[Strip], missing: list[Card], *, on_top: bool) -> Iterator[Layout]:
    """Rows or columns, and one or two lines without a label for the free cells and home cards."""
    filled = _filled(strips)
    for count in range(1, min(len(filled), 3)):
        loose = filled[:count] if on_top else filled[-count:]
        if any(strip.is_labelled for strip in loose):
            return
        side = strips[strips.index(loose[-1]) + 1 :] if on_top else strips[: strips.index(loose[0])]
        if count == 1:
            shares = list(_sorted_out(loose[0], _filled(side)[0], missing))
        else:
            shares = [(tuple(a.cards), tuple(b.cards)) for a, b in permutations(loose)]
        # A blank line under them may only set them apart, with the last empty columns left off.
        lines = side + [_BLANK] * COLUMNS if on_top and not side[0].holds_cards else side
        keeps_gaps = any(strip.is_spaced_out for strip in loose)
        with suppress(PasteError):
            for layout in chain(as_columns(lines), as_rows(side, keeps_gaps=keeps_gaps)):
                yield from (layout.beside(*share) for share in shares)


def _sorted_out(
    loose: Strip, guide: Strip, missing: list[Card]
) -> Iterator[tuple[tuple[Card | None, ...], tuple[Card, ...]]]:
    """Each way to share a line between the free cells and home.

    A card is home if the one before it is nowhere. An ace is home if it stands on the right, and
    may be in either place if not.
    """
    lines_up = loose.is_spaced_out and len(guide.slots) == COLUMNS
    places = {
        slot.card: guide.nearest(slot) if lines_up else index
        for index, slot in enumerate(loose.slots)
        if slot.card is not None
    }
    aces = [card for card in places if card.rank == ACE]
    held = [card for card in places if card not in aces and _before(card) not in missing]
    cells_are_left = all(
        (at < MAX_CELLS) == (c in held) for c, at in places.items() if c not in aces
    )
    unsure = [ace for ace in aces if places[ace] < MAX_CELLS or not cells_are_left]
    for in_cells in product(*([None, ace] for ace in unsure)):
        cells = [card for card in places if card in held or card in in_cells]
        by_place = {places[card]: card for card in cells}
        keeps_places = len(by_place) == len(cells) and max(by_place, default=0) < MAX_CELLS
        yield (
            tuple(map(by_place.get, range(MAX_CELLS)) if keeps_places else cells),
            tuple(card for card in places if card not in cells),
        )


def _before(card: Card) -> Card:
    return Card.of(card.rank - 1, card.suit)


def _filled(strips: list[Strip]) -> list[Strip]:
    return [strip for strip in strips if strip.holds_cards]


def _block(strips: list[Strip]) -> tuple[int, list[Strip], int]:
    """The lines from the first card to the last, and how many blank ones are on either side."""
    first, *_between, last = [place for place, strip in enumerate(strips) if strip.holds_cards] * 2
    block = [s for s in strips[first : last + 1] if s.holds_cards or s.is_empty_column]
    return _blanks(strips[:first][::-1]), block, _blanks(strips[last + 1 :])


def _blanks(strips: list[Strip]) -> int:
    return len(list(takewhile(lambda strip: strip.is_empty_column, strips)))


def _guide(strips: list[Strip]) -> Strip | None:
    """A line of eight placeholders right above the cards, as fc-solve draws."""
    above = list(takewhile(lambda strip: not strip.holds_cards, strips))
    return above[-1] if above and len(above[-1].slots) == COLUMNS else None


def _grid(rows: list[Strip]) -> Strip | None:
    """The eight places of evenly spaced rows, if the left edge of the text shows the first."""
    middles = sorted({slot.middle for row in rows for slot in row.slots})
    step = min((b.middle - a.middle for row in rows for a, b in pairwise(row.slots)), default=0)
    if not 3 <= step <= 5:  # A wider step may span an empty column.
        return None
    places = [middles[0] + step * place for place in range(COLUMNS)]
    is_even = all(min(abs(middle - place) for place in places) < 1 for middle in middles)
    if is_even and (middles[0] < step or middles[-1] > places[-1] - 1):
        return Strip(0, tuple(Slot(None, place) for place in places))
    return None


def _has_holes(filled: list[Strip]) -> bool:
    """A place left empty before a card, by a placeholder or by spacing."""
    if any(slot.card is None for strip in filled for slot in strip.slots[: len(strip.cards)]):
        return True
    steps = [(s, b.middle - a.middle) for s in filled for a, b in pairwise(s.slots)]
    least = min((step for _strip, step in steps), default=0)
    return any(strip.is_spaced_out and step >= least + 2.5 for strip, step in steps)


def _look_like_rows(filled: list[Strip]) -> bool:
    """The eighth card of a column builds on the seventh, and that of a row seldom does."""
    lines = [strip.cards for strip in filled]
    full = [cards for cards in lines if len(cards) == COLUMNS and not cards[7].builds_on(cards[6])]
    return _has_holes(filled) or (len(full) > 1 and max(map(len, lines)) == COLUMNS)


def _under_each_other(rows: list[Strip], guide: Strip | None) -> Columns:
    columns: Columns = [[] for _column in range(COLUMNS)]
    for depth, row in enumerate(rows):
        guide = row if len(row.slots) == COLUMNS else guide
        for place, slot in zip(_places(row, guide), row.slots, strict=True):
            if slot.card is None:
                continue
            if place >= COLUMNS or len(columns[place]) != depth:
                message = _("The %(card)s is not under a card of the row above.", card=slot.card)
                raise PasteError("wrong_shape", joined(message, HOW_TO_MARK), row.line)
            columns[place].append(slot.card)
    return columns


def _places(row: Strip, guide: Strip | None) -> list[int]:
    """A short row that is spaced out lines up under the last full one, or under placeholders."""
    if len(row.slots) >= COLUMNS or not row.is_spaced_out:
        return list(range(len(row.slots)))
    if guide is None:
        message = _("This row has fewer than eight places. Mark each empty column with --.")
        raise PasteError("wrong_shape", message, row.line)
    return [guide.nearest(slot) for slot in row.slots]
