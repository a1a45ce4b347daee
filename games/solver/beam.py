"""Beam search for a short line: of the boards n moves deep, only the most promising go on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.boards import Board, Layout, loose
from games.solver.cardsets import EVERY_CARD
from games.solver.compiling import inlined, kernel
from games.solver.crowds import Crowds, crowd_of, new_crowds, penalty
from games.solver.intrinsics import count, lowest
from games.solver.moves import CELL, EMPTY_COLUMN, PLACES, movable, pack_move, play, unpack_move
from games.solver.queues import SCORES, Queue, clear, new_queue, pop, push
from games.solver.scoring import Strategy, score
from games.solver.trees import Tree, board_at, find_slot, moves_to, new_tree, plant, store

_CANDIDATES_PER_BOARD = 32
"""A board has about 15 moves. On overflow it is the worst boards' moves that are dropped."""

_PARENT, _MOVE, _CROWD, _PENALTY = range(4)


class Beam(NamedTuple):
    width: int
    breaks_runs: bool
    """Whether to try moving a card off its host into a cell or an empty column.

    With four cells such moves are two fifths of all, but about 1 in 2,000 of those in short lines.
    """


class _Layer(NamedTuple):
    """The moves that compete for a place in the next layer."""

    candidates: NDArray[np.int32]
    """A row for each, from row 1: _PARENT, _MOVE, _CROWD and the _PENALTY charged so far."""
    queue: Queue
    crowds: Crowds


def search(
    layout: Layout, start: Board, strategy: Strategy, beam: Beam, depth: int
) -> list[int] | None:
    """A line of at most `depth` moves, if the beam meets one. A miss proves nothing."""
    tree = new_tree(1 + depth * beam.width)
    rows = 1 + _CANDIDATES_PER_BOARD * beam.width
    layer = _Layer(np.empty((rows, 4), np.int32), new_queue(rows), new_crowds(4 * beam.width))
    end = _beam(layout, start, strategy, beam, depth, tree, layer)
    return moves_to(tree, end) if end else None


@kernel
def _beam(
    layout: Layout,
    start: Board,
    strategy: Strategy,
    beam: Beam,
    depth: int,
    tree: Tree,
    layer: _Layer,
) -> int:
    """The winning node, or 0. The nodes from `first` to `last` are the beam, best first."""
    first = last = plant(tree, start)
    for moves_left in range(depth - 1, -1, -1):
        if _expand(layout, strategy, beam, tree, first, last, layer, moves_left):
            return last + 1
        first, last = last + 1, _select(layout, strategy, tree, last, beam.width, layer)
        if first > last:
            break
    return 0


@inlined
def _expand(
    layout: Layout,
    strategy: Strategy,
    beam: Beam,
    tree: Tree,
    first: int,
    last: int,
    layer: _Layer,
    moves_left: int,
) -> bool:
    """Queue every move from the beam. If one wins, store it after `last` and return True."""
    candidates, queue, crowds = layer
    clear(queue)
    offset = SCORES // 4 - score(layout, board_at(tree, first), strategy.weights)
    row = 0
    for node in range(first, last + 1):
        board = board_at(tree, node)
        choices = movable(layout, board)
        staying = 0 if beam.breaks_runs else board.on_first_host | board.on_second_host
        for place in range(PLACES):
            cards = choices[place] & ~(staying if place in (CELL, EMPTY_COLUMN) else 0)
            while cards and row + 1 < len(candidates):
                card = lowest(cards)
                cards &= cards - 1
                child = play(layout, board, card, place)
                if child.home == EVERY_CARD:
                    store(tree, last + 1, child, node, pack_move(card, place))
                    return True
                if count(loose(child) & layout.blockers) > moves_left:
                    continue  # Each needs a move of its own, so this board cannot win in time.
                row += 1
                candidates[row, _PARENT] = node
                candidates[row, _MOVE] = pack_move(card, place)
                candidates[row, _CROWD] = crowd_of(crowds, child)
                candidates[row, _PENALTY] = 0
                push(queue, row, offset + score(layout, child, strategy.weights))
    return False


@inlined
def _select(
    layout: Layout, strategy: Strategy, tree: Tree, last: int, width: int, layer: _Layer
) -> int:
    """Store the best new boards after `last`, and return the last of them."""
    candidates, queue, crowds = layer
    for crowd in range(len(crowds)):
        crowds[crowd] = 0
    full, rating = last + width, 0
    while last < full:
        row, rating = pop(queue, rating)
        if not row:
            break
        crowd = candidates[row, _CROWD]
        unpaid = penalty(crowds, crowd, strategy.crowding) - candidates[row, _PENALTY]
        if unpaid:  # Its crowd has grown since it was queued, so it goes further back.
            candidates[row, _PENALTY] += unpaid
            push(queue, row, rating + unpaid)
            continue
        parent, move = candidates[row, _PARENT], candidates[row, _MOVE]
        card, place = unpack_move(move)
        board = play(layout, board_at(tree, parent), card, place)
        slot = find_slot(tree, board)
        if not tree.slots[slot]:
            last += 1
            tree.slots[slot] = last
            store(tree, last, board, parent, move)
            crowds[crowd] += 1
    return last
