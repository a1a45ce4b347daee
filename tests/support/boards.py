"""Positions written by hand."""

from games.engine import Card, Position


def cards(text):
    return tuple(map(Card.parse, text.split()))


def position(*columns, cells="- - - -", home=(0, 0, 0, 0), filler="KS"):
    """Columns that are not given hold one card that nothing here builds on."""
    columns += (filler,) * (8 - len(columns))
    return Position(
        columns=tuple(map(cards, columns)),
        cells=tuple(None if cell == "-" else Card.parse(cell) for cell in cells.split()),
        foundations=home,
    )
