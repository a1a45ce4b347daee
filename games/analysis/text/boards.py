"""Reading a board: a fresh deal in any common shape, or a game in progress."""

from collections.abc import Iterator

from games.analysis.text.cards import in_letters
from games.analysis.text.columns import columns_of
from games.analysis.text.headers import Header
from games.analysis.text.lines import Line, PasteError, lines_of
from games.analysis.text.strips import Strip, strips_of
from games.engine import DECK, MAX_CELLS, Card, Position

_MOST_NAMED = 6


def read_board(text: str, cells: int = MAX_CELLS) -> Position:
    """A position that holds each card once and is not yet won, or PasteError."""
    header = Header()
    lines: list[Line] = []
    for number, line in lines_of(text):
        plain = Line(number, in_letters(line))
        if not header.take(plain):
            lines.append(plain)
        elif not any(above.text.strip() for above in lines):
            lines.clear()  # Blank lines above the header are no columns.
    strips = strips_of(lines)
    if not any(strip.holds_cards for strip in strips):
        raise PasteError("no_cards", "The board is empty: there are no cards in its columns.")
    _check_deck(header, strips)
    columns = columns_of(strips, in_progress=header.is_given)
    return Position(tuple(map(tuple, columns)), _fit(header, cells), tuple(header.foundations))


def _check_deck(header: Header, strips: list[Strip]) -> None:
    line_of: dict[Card, int | None] = {}
    repeats: list[tuple[Card, int | None]] = []
    for card, line in _placed(header, strips):
        if card in line_of:
            repeats.append((card, line))
        line_of.setdefault(card, line)
    missing = [card for card in DECK if card not in line_of]
    if repeats:
        card, line = repeats[0]
        first = "on this line" if line_of[card] == line else f"here and on line {line_of[card]}"
        also = _say_missing(missing) if missing else "Paste one board at a time."
        message = f"The {card.name} ({card}) appears twice, {first}. {also}"
        raise PasteError("duplicate_card", message, line)
    if missing:
        could_be_home = not header.foundations_line and missing[0].rank == 1
        advice = " List cards that are home like this: Foundations: H-2 C-0 D-A S-0"
        raise PasteError("missing_card", _say_missing(missing) + (advice if could_be_home else ""))


def _placed(header: Header, strips: list[Strip]) -> Iterator[tuple[Card, int | None]]:
    for card in DECK:
        if card.rank <= header.foundations[card.suit]:
            yield card, header.foundations_line
    yield from ((card, header.cells_line) for card in header.cells if card is not None)
    for strip in strips:
        if strip.holds_cards:
            yield from ((card, strip.line) for card in strip.cards)


def _say_missing(cards: list[Card]) -> str:
    if len(cards) == 1:
        return f"The {cards[0].name} ({cards[0]}) is missing."
    named = ", ".join(map(str, cards[:_MOST_NAMED]))
    return f"{len(cards)} cards are missing: {named}{' and more' * (len(cards) > _MOST_NAMED)}."


def _fit(header: Header, cells: int) -> tuple[Card | None, ...]:
    """Each card keeps its cell where the game has that cell."""
    slots = header.cells
    if any(card is not None for card in slots[cells:]):
        slots = [card for card in slots if card is not None]
        if len(slots) > cells:
            message = f"The free cells hold {len(slots)}, and this game has room for {cells}."
            raise PasteError("too_many_cells", message, header.cells_line)
    return (*slots, *[None] * cells)[:cells]
