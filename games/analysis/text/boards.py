"""Reading a board: every shape is tried, and exactly one must give a position."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from games.analysis.text import layouts
from games.analysis.text.cards import in_letters
from games.analysis.text.headers import Header
from games.analysis.text.layouts import Layout
from games.analysis.text.lines import Line, PasteError, lines_of
from games.analysis.text.messages import Message, _, grouped, joined, ngettext
from games.analysis.text.strips import Strip, strips_of
from games.engine import DECK, MAX_CELLS, Card, Position
from games.engine.positions import COLUMNS

_MOST_LINES = 1000
_MOST_NAMED = 6
_HOW_TO_LABEL = _(
    # Translators: "Freecells:" and "Home:" are read by the site, and stay in English.
    "Label the cards that are in no column, like “Freecells: 8D QS” and “Home: -”. "
    "If each line is a column, start it with a colon."
)


@dataclass(frozen=True)
class Board:
    position: Position
    """With as many free cells as the text shows."""
    description: Message
    """In whole sentences."""
    cells_line: int | None
    other_lines: list[Line]
    """Titles and remarks."""

    def with_cells(self, cells: int) -> Position:
        """Each card keeps its cell where the game has that cell."""
        slots = self.position.cells
        if any(card is not None for card in slots[cells:]):
            slots = tuple(card for card in slots if card is not None)
            if len(slots) > cells:
                message = _(
                    "The free cells hold %(cards)s, and this game has room for %(cells)s.",
                    cards=len(slots),
                    cells=cells,
                )
                raise PasteError("too_many_cells", message, self.cells_line)
        return replace(self.position, cells=(*slots, *[None] * cells)[:cells])


def read_board(text: str, cells: int = MAX_CELLS) -> Position:
    """A position that holds each card once and is not yet won, or PasteError."""
    return board_in(lines_of(text)).with_cells(cells)


def board_in(lines: list[Line]) -> Board:
    if len(lines) > _MOST_LINES:
        message = _(
            "A board and the text around it may have at most %(limit)s lines.",
            limit=grouped(_MOST_LINES),
        )
        raise PasteError("too_large", message)
    header = Header()
    body: list[Line] = []
    for number, text in lines:
        plain = Line(number, in_letters(text))
        if not header.take(plain):
            body.append(plain)
        elif not any(above.text.strip() for above in body):
            body.clear()  # Blank lines above the header are no columns.
    strips = strips_of(body)
    missing = _missing_cards(header, strips)
    if not any(strip.holds_cards for strip in strips):
        raise PasteError("no_cards", _("The board is empty: there are no cards in its columns."))
    layout = _the_one_layout(header, strips, missing)

    foundations = list(header.foundations)
    for card in layout.home:
        foundations[card.suit] = card.rank
    cells = tuple(header.cells) if header.cells_line else layout.cells
    position = Position(tuple(map(tuple, layout.columns)), cells, tuple(foundations))
    unread = {line.number for line in body if any(map(str.isalnum, line.text))}
    unread -= {s.line for s in strips if s.holds_cards or s.is_ruler or s.is_labelled}
    others = [line for line in lines if line.number in unread]
    # Translators: %(shape)s says how it was read, such as "a column on each line".
    shape = _("The board: %(shape)s.", shape=layout.description)
    doubt = None if layout.is_likely else _("No deal leads to it, so check the order of its cards.")
    return Board(position, joined(shape, doubt), header.cells_line, others)


def _the_one_layout(header: Header, strips: list[Strip], missing: list[Card]) -> Layout:
    if not missing and (fresh := layouts.as_a_deal(strips)):
        return fresh
    believable = partial(_is_believable, header, missing)
    found = list(layouts.as_columns(strips, has_header=header.is_given))
    fault = None
    try:
        found += layouts.as_rows(strips)
    except PasteError as out_of_line:
        fault = out_of_line
    if not (header.cells_line and header.foundations_line):
        found += _with_unlabelled_cards(strips, missing, believable)
    found = list(filter(believable, found))
    if found:
        return _likeliest(found)
    if missing:
        could_be_home = not header.foundations_line and missing[0].rank == 1
        advice = _(
            "List cards that are home like this: %(example)s",
            example="Foundations: H-2 C-0 D-A S-0",
        )
        raise PasteError(
            "missing_card", joined(_say_missing(missing), advice if could_be_home else None)
        )
    if wrapped := layouts.as_a_sequence(strips):
        return wrapped
    raise fault or _wrong_shape(strips)


def _with_unlabelled_cards(
    strips: list[Strip], missing: list[Card], believable: Callable[[Layout], bool]
) -> list[Layout]:
    """What stands under eight columns means what it means to patsolve, wherever it can."""
    patsolve = list(filter(believable, layouts.as_patsolve(strips)))
    if patsolve and layouts.ends_like_patsolve(strips):
        return patsolve
    below = list(layouts.with_loose_lines(strips, missing, on_top=False))
    # Under a title, a blank line may be no empty column, and then the two differ.
    if patsolve and not any(strip.strays for strip in strips):
        below = [layout for layout in below if layout.description.startswith(layouts.IN_ROWS)]
    below = [layout for layout in below if all(layout.columns != p.columns for p in patsolve)]
    return [*patsolve, *layouts.with_loose_lines(strips, missing, on_top=True), *below]


def _is_believable(header: Header, missing: list[Card], layout: Layout) -> bool:
    """The cards that are not written must be just those under the top cards at home."""
    held = [card for card in layout.cells if card is not None]
    if (held and header.cells_line) or (layout.home and header.foundations_line):
        return False
    covered = [Card.of(rank, top.suit) for top in layout.home for rank in range(1, top.rank)]
    fits = sorted(covered) == missing and len(held) <= MAX_CELLS
    return fits and (layout.is_likely or not layout.is_a_guess)


def _likeliest(found: list[Layout]) -> Layout:
    first, *others = [layout for layout in found if layout.is_likely] or found
    if row := next(filter(None, (layout.squeezed_row for layout in (first, *others))), None):
        message = _("If this is a row, it does not show which columns its cards are in.")
        raise PasteError(
            "wrong_shape", joined(message, layouts.HOW_TO_MARK, _HOW_TO_LABEL), row.line
        )
    for other in others:
        if (other.columns, set(other.home)) != (first.columns, set(first.home)):
            # Translators: Each is a shape, such as "a column on each line".
            message = _(
                "This board can be read in two ways: as %(one)s; or as %(other)s.",
                one=first.description,
                other=other.description,
            )
            raise PasteError("ambiguous_board", joined(message, _HOW_TO_LABEL))
    return first


def _wrong_shape(strips: list[Strip]) -> PasteError:
    filled = [strip for strip in strips if strip.holds_cards]
    shape = ", ".join(str(len(strip.cards)) for strip in filled[: 2 * COLUMNS])
    # Translators: %(counts)s has a number for each line, such as "9, 9, 8".
    message = _(
        "Lines %(first)s to %(last)s hold %(counts)s cards, which is neither eight "
        "columns nor rows that line up.",
        first=filled[0].line,
        last=filled[-1].line,
        counts=shape,
    )
    return PasteError("wrong_shape", joined(message, layouts.HOW_TO_MARK, _HOW_TO_LABEL))


def _missing_cards(header: Header, strips: list[Strip]) -> list[Card]:
    """Raises for a card that is there twice."""
    line_of: dict[Card, int | None] = {}
    repeats: list[tuple[Card, int | None]] = []
    for card, line in _placed(header, strips):
        if card in line_of:
            repeats.append((card, line))
        line_of.setdefault(card, line)
    missing = [card for card in DECK if card not in line_of]
    if repeats:
        card, line = repeats[0]
        values = {"card": card, "code": str(card), "line": line_of[card]}
        if line_of[card] == line:
            # Translators: As in "The queen of hearts (QH)".
            message = _("The %(card)s (%(code)s) appears twice, on this line.", **values)
        else:
            message = _(
                "The %(card)s (%(code)s) appears twice, here and on line %(line)s.", **values
            )
        also = _say_missing(missing) if missing else _("Paste one board at a time.")
        raise PasteError("duplicate_card", joined(message, also), line)
    return missing


def _placed(header: Header, strips: list[Strip]) -> Iterator[tuple[Card, int | None]]:
    for card in DECK:
        if card.rank <= header.foundations[card.suit]:
            yield card, header.foundations_line
    yield from ((card, header.cells_line) for card in header.cells if card is not None)
    for strip in strips:
        if strip.holds_cards:
            yield from ((card, strip.line) for card in strip.cards)


def _say_missing(cards: list[Card]) -> Message:
    if len(cards) == 1:
        return _("The %(card)s (%(code)s) is missing.", card=cards[0], code=str(cards[0]))
    named = ", ".join(map(str, cards[:_MOST_NAMED]))
    if len(cards) > _MOST_NAMED:
        return ngettext(
            "%(count)s card is missing: %(cards)s and more.",
            "%(count)s cards are missing: %(cards)s and more.",
            len(cards),
            cards=named,
        )
    return ngettext(
        "%(count)s card is missing: %(cards)s.",
        "%(count)s cards are missing: %(cards)s.",
        len(cards),
        cards=named,
    )
