"""The shapes in which a board is written, with a reader for each. `boards` chooses among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, product, takewhile

from games.analysis.text.lines import PasteError
from games.analysis.text.numbers import number_of
from games.analysis.text.strips import Strip
from games.engine import DECK, MAX_CELLS, Card, Position
from games.engine.cards import ACE
from games.engine.positions import COLUMNS

Columns = list[list[Card]]

_DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_IN_COLUMNS = "a column on each line"
_IN_ROWS = "rows across the eight columns"


@dataclass(frozen=True)
class Layout:
    description: str
    columns: Columns
    is_a_guess: bool = False
    """The text does not show that it has this shape, so only a likely position is believed."""
    cells: tuple[Card | None, ...] = ()
    home: tuple[Card, ...] = ()
    """These two are from lines without a label."""

    def beside(self, cells: tuple[Card | None, ...], home: tuple[Card, ...]) -> "Layout":
        parts = {"in the free cells": [card for card in cells if card is not None], "home": home}
        extras = [f"{' '.join(map(str, cards))} {where}" for where, cards in parts.items() if cards]
        description = f"{self.description}, with {' and '.join(extras)}"
        return Layout(description, self.columns, is_a_guess=True, cells=cells, home=home)

    @property
    def is_likely(self) -> bool:
        """In a game that was dealt, each card past the dealt ones builds on the one before."""
        return all(
            card.builds_on(under)
            for column, dealt in zip(self.columns, _DEALT_COLUMNS, strict=True)
            for under, card in pairwise(column[dealt - 1 :])
        )


def as_a_deal(strips: list[Strip]) -> Layout | None:
    """The shapes that 52 cards have only when they are freshly dealt."""
    filled = _filled(strips)
    lengths = [len(strip.cards) for strip in filled]
    if sorted(lengths, reverse=True) == _DEALT_COLUMNS:
        return Layout(_IN_COLUMNS, [strip.cards for strip in filled])
    if lengths == _DEALT_ROWS and sum(strip.is_labelled for strip in strips) != COLUMNS:
        return Layout(_IN_ROWS, _under_each_other(filled, _guide(strips)))
    is_wrapped = max(lengths) - min(lengths[:-1] or lengths) <= 1
    return as_a_sequence(strips) if is_wrapped and not _has_holes(filled) else None


def as_a_sequence(strips: list[Strip]) -> Layout | None:
    """52 cards in the order dealt, or in any lines at all if that makes a numbered deal."""
    filled = _filled(strips)
    cards = [card for strip in filled for card in strip.cards]
    if len(cards) != len(DECK):
        return None
    ends = pairwise(accumulate(_DEALT_COLUMNS, initial=0))
    across = Layout("52 cards in the order dealt", [cards[n::COLUMNS] for n in range(COLUMNS)])
    down = Layout("52 cards, column after column", [cards[start:end] for start, end in ends])
    for layout in (across, down):
        if number_of(Position.opening(layout.columns)):
            return layout
    return across if len(filled) in (1, len(DECK)) else None


def as_columns(strips: list[Strip], *, has_header: bool = False) -> Iterator[Layout]:
    """A line a column, where a blank one keeps an empty column in its place."""
    filled = _filled(strips)
    labelled = [strip for strip in strips if strip.is_labelled and not strip.strays]
    if len(labelled) == COLUMNS and all(strip.is_labelled for strip in filled):
        yield Layout(_IN_COLUMNS, [strip.cards for strip in labelled])
        return
    if not labelled and (_guide(strips) or _look_like_rows(filled)):
        return
    above, block = _block(strips)
    may_end_in_cells = min(len(filled[0].cards), len(filled[-1].cards)) <= MAX_CELLS
    if len(filled) == COLUMNS and (has_header or not may_end_in_cells):
        block = filled
    lacking = COLUMNS - len(block)
    # The last empty columns may be left off, unless what remains could as well be rows.
    below = _blanks(strips[strips.index(filled[-1]) + 1 :])
    may_be_short = labelled or (has_header and not _may_be_rows(block))
    blanks = len(above) + len(below) * has_header
    if lacking >= 0 and (may_be_short or blanks >= lacking):
        columns = [strip.cards for strip in above[:lacking] + block]
        columns += [[] for _ in range(COLUMNS - len(columns))]
        yield Layout(_IN_COLUMNS, columns, is_a_guess=not labelled and _may_be_rows(block))


def as_rows(strips: list[Strip], *, keeps_gaps: bool = False) -> Iterator[Layout]:
    """As on a screen. Raises if they are rows, and do not show which card is under which."""
    rows, guide = _filled(strips), _guide(strips)
    if len(_block(strips)[1]) > len(rows) or max(len(row.cards) for row in rows) > COLUMNS:
        return
    if guide or _has_holes(rows):
        yield Layout(_IN_ROWS, _under_each_other(rows, guide))
    elif len(rows[0].slots) >= COLUMNS or any(strip.is_ruler for strip in strips):
        short = [row for row in rows if len(row.slots) < COLUMNS]
        # Web pages squeeze spaces out, which pushes the cards of a short row to the left.
        if short and not keeps_gaps and not any(row.keeps_gaps for row in rows):
            message = (
                f"This row has {len(short[0].cards)} cards, and does not show which columns they "
                "are in. Mark each empty place in a row with --."
            )
            raise PasteError("wrong_shape", message, short[0].line)
        yield Layout(_IN_ROWS, _under_each_other(rows, None), is_a_guess=True)


def as_patsolve(strips: list[Strip]) -> Iterator[Layout]:
    """Eight columns, then a line of free cells, then a line with the top card of each suit."""
    above, block = _block(strips)
    for blanks in range(min(len(above), COLUMNS) + 1):
        lines = above[:blanks] + block
        columns, rest = lines[:COLUMNS], lines[COLUMNS:]
        if len(_filled(rest)) == 2:
            rest = _filled(rest)
        if len(rest) not in (1, 2) or any(strip.is_labelled for strip in rest):
            continue
        if not _filled(columns) or _look_like_rows(_filled(columns)):
            continue
        layout = Layout(_IN_COLUMNS, [strip.cards for strip in columns])
        held = tuple(slot.card for slot in rest[0].slots)
        yield layout.beside(held, tuple(card for strip in rest[1:] for card in strip.cards))
        if len(rest) == 1 and all(card.rank == ACE for card in rest[0].cards):
            yield layout.beside((), tuple(rest[0].cards))  # The blank line may have been lost.


def with_a_loose_row(strips: list[Strip], *, on_top: bool, may_touch: bool) -> Iterator[Layout]:
    """Rows or columns, and one line without a label for both the free cells and the home cards."""
    filled = _filled(strips)
    loose, rest = (filled[0], filled[1:]) if on_top else (filled[-1], filled[:-1])
    if not rest or loose.is_labelled:
        return
    at = strips.index(loose)
    side = strips[at + 1 :] if on_top else strips[:at]
    is_set_apart = not side[0 if on_top else -1].holds_cards
    body = strips[strips.index(rest[0]) : strips.index(rest[-1]) + 1]
    layouts = chain(
        as_columns(body) if is_set_apart or may_touch else [],
        as_rows(side, keeps_gaps=loose.keeps_gaps) if is_set_apart or on_top else [],
    )
    written = {card for strip in filled for card in strip.cards}
    for layout in layouts:
        yield from (layout.beside(*shared) for shared in _sorted_out(loose, rest[0], written))


def _sorted_out(
    loose: Strip, guide: Strip, written: set[Card]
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
    held = [card for card in places if card not in aces and _before(card) in written]
    cells_are_left = all(places[card] < MAX_CELLS for card in held)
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


def _block(strips: list[Strip]) -> tuple[list[Strip], list[Strip]]:
    """The blank lines just above the cards, and the lines from the first card to the last."""
    places = [place for place, strip in enumerate(strips) if strip.holds_cards]
    above = _blanks(strips[: places[0]][::-1])
    block = strips[places[0] : places[-1] + 1]
    return above, [strip for strip in block if strip.holds_cards or strip.is_empty_column]


def _blanks(strips: list[Strip]) -> list[Strip]:
    return list(takewhile(lambda strip: strip.is_empty_column, strips))


def _guide(strips: list[Strip]) -> Strip | None:
    """A line of eight placeholders right above the cards, as fc-solve draws."""
    above = list(takewhile(lambda strip: not strip.holds_cards, strips))
    return above[-1] if above and len(above[-1].slots) == COLUMNS else None


def _has_holes(filled: list[Strip]) -> bool:
    """A place left empty before a card, by a placeholder or by spacing."""
    if any(slot.card is None for strip in filled for slot in strip.slots[: len(strip.cards)]):
        return True
    steps = [(s, b.middle - a.middle) for s in filled for a, b in pairwise(s.slots)]
    least = min((step for _, step in steps), default=0)
    return any(strip.is_spaced_out and step >= least + 2.5 for strip, step in steps)


def _may_be_rows(block: list[Strip]) -> bool:
    lengths = [len(strip.cards) for strip in block]
    return lengths[0] <= COLUMNS and lengths == sorted(lengths, reverse=True)


def _look_like_rows(filled: list[Strip]) -> bool:
    """The eighth card of a column builds on the seventh, and that of a row seldom does."""
    lines = [strip.cards for strip in filled]
    full = [cards for cards in lines if len(cards) == COLUMNS and not cards[7].builds_on(cards[6])]
    return _has_holes(filled) or (len(full) > 1 and max(map(len, lines)) == COLUMNS)


def _under_each_other(rows: list[Strip], guide: Strip | None) -> Columns:
    columns: Columns = [[] for _ in range(COLUMNS)]
    for depth, row in enumerate(rows):
        guide = row if len(row.slots) == COLUMNS else guide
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


def _places(row: Strip, guide: Strip | None) -> list[int]:
    """A short row that is spaced out lines up under the last full one, or under placeholders."""
    if len(row.slots) >= COLUMNS or not row.is_spaced_out:
        return list(range(len(row.slots)))
    if guide is None:
        message = "This row has fewer than eight places. Mark each empty column with --."
        raise PasteError("wrong_shape", message, row.line)
    return [guide.nearest(slot) for slot in row.slots]
