"""Boards and games as text that fc-solve, and this site, read back."""

import textwrap
from dataclasses import replace

from games.engine import MAX_CELLS, RANKS, SUITS, Play, Position, with_longest_run

_FOUNDATION_ORDER = "HCDS"  # fc-solve's


def write_board(position: Position) -> str:
    """In fc-solve's form. It takes the number of free cells from --freecells-num."""
    lines = [" ".join([":", *map(str, column)]) for column in position.columns]
    if sum(map(len, position.columns)) < len(RANKS) * len(SUITS):
        tops = {
            suit: f"0{RANKS}"[rank] for suit, rank in zip(SUITS, position.foundations, strict=True)
        }
        cells = ("-" if card is None else str(card) for card in position.cells)
        lines[:0] = [
            " ".join(["Foundations:", *(f"{suit}-{tops[suit]}" for suit in _FOUNDATION_ORDER)]),
            " ".join(["Freecells:", *cells]),
        ]
    return "\n".join(lines) + "\n"


def write_moves(play: Play) -> str:
    """The moves that stand, with `v1` wherever the two dialects would read a bare move apart."""
    words = []
    replayed = Play.begin(play.start, autoplay=play.autoplay)
    for move in play.line():
        is_ambiguous = with_longest_run(replayed.position, move) != move
        words.append(str(replace(move, count=1) if is_ambiguous else move))
        replayed = replayed.apply(move)
    return textwrap.fill(" ".join(words), width=60) + "\n"


def write_record(play: Play, deal: int | None) -> str:
    """A title, the board and the moves."""
    cells = len(play.start.cells)
    title = f"Deal {deal}" if deal else "A layout"
    if cells != MAX_CELLS:
        title += f" with {cells} free cell{'s' * (cells != 1)}"
    moves = f"\nMoves:\n{write_moves(play)}" if play.done else ""
    return f"{title}\n\n{write_board(play.start)}{moves}"
