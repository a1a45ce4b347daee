"""From the search's moves to the engine's, by playing them in the engine."""

from collections.abc import Iterator

from games.engine import Move, Play, Position, notation
from games.engine.notation import CELL_NAMES, COLUMN_NAMES
from games.engine.rules import goes_home_by_itself
from games.solver.cardsets import RANK
from games.solver.moves import CELL, EMPTY_COLUMN, FIRST_HOST, HOME, unpack_move


def replay(start: Position, moves: list[int], *, autoplay: bool) -> tuple[tuple[Move, ...], int]:
    """The line in the engine's notation, and its move count. Raises unless the engine wins it.

    The search sends safe cards home at once. Where the game does not (with auto-play off, or
    before the first move) the line does so by hand, which the move count leaves out.
    """
    play = Play.begin(start, autoplay=autoplay)
    line: list[Move] = []
    waiting = moves[::-1]
    while not play.position.is_won:
        move = None if autoplay and line else next(_safe_moves(play.position), None)
        if move is None and not waiting:
            raise RuntimeError(f"The solver's line does not win {start.encode()}.")
        line.append(move or _spell(play.position, *unpack_move(waiting.pop())))
        play = play.apply(line[-1])
    return tuple(line), play.moves


def spell_out(start: Position, moves: list[int]) -> tuple[Move, ...]:
    """A line that need not win, with auto-play on, from a position that leaves it nothing to do."""
    play = Play.begin(start)
    for move in moves:
        play = play.apply(_spell(play.position, *unpack_move(move)))
    return tuple(play.line())


def _safe_moves(position: Position) -> Iterator[Move]:
    tops = [column[-1] if column else None for column in position.columns]
    for pile, card in zip(COLUMN_NAMES + CELL_NAMES, (*tops, *position.cells), strict=False):
        if card is not None and goes_home_by_itself(position, card):
            yield Move(pile, notation.HOME)


def _spell(position: Position, card: int, place: int) -> Move:
    source, carried = _find(position, card)
    if place == HOME:
        return Move(source, notation.HOME)
    if place == CELL:
        return Move(source, CELL_NAMES[position.cells.index(None)])
    if place == EMPTY_COLUMN:
        empty = COLUMN_NAMES[position.columns.index(())]
        return Move(source, empty, carried if carried > 1 else None)
    host = (card + RANK) ^ (1 if place == FIRST_HOST else 2)
    return Move(source, _find(position, host)[0])


def _find(position: Position, card: int) -> tuple[str, int]:
    """The pile that holds a card, and how many cards move when it does."""
    for name, column in zip(COLUMN_NAMES, position.columns, strict=True):
        if card in column:
            return name, len(column) - column.index(card)
    return CELL_NAMES[position.cells.index(card)], 1
