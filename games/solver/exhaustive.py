"""Best-first search. It drops no board, so running out of boards proves that a game is lost."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.boards import Board, Layout, Words, loose
from games.solver.cardsets import EVERY_CARD, lowest
from games.solver.compiling import kernel
from games.solver.moves import PLACES, movable, pack_move, play
from games.solver.scoring import SCORES, score
from games.solver.trees import ROOT, Tree, board_at, find_slot, moves_to, new_tree, store

_WEIGHTS = np.array([2, 2, 4, 4, 5, 1, 4], np.int64)
_FIRST_CAPACITY = 4096
_GROWTH = 16

_EXHAUSTED, _FULL = 0, -1


class Finding(NamedTuple):
    moves: list[int] | None
    """A winning line, if one was found."""
    exhausted: bool
    positions: int


def search(layout: Layout, start: Board, budget: int) -> Finding:
    """Most games fall at once, so the search starts small and begins again when it is full."""
    capacity, positions = min(_FIRST_CAPACITY, budget), 0
    while True:
        tree = new_tree(capacity)
        newest, older = np.zeros(SCORES, np.uint32), np.empty_like(tree.parents)
        crowds = np.zeros(max(1, len(tree.slots) // 8), np.uint32)
        end, stored = _best_first(layout, start, _WEIGHTS, tree, newest, older, crowds)
        positions += stored
        if end >= ROOT:
            return Finding(moves_to(tree, end), False, positions)
        if end == _EXHAUSTED or capacity == budget:
            return Finding(None, end == _EXHAUSTED, positions)
        capacity = min(capacity * _GROWTH, budget)


@kernel
def _best_first(
    layout: Layout,
    start: Board,
    weights: Words,
    tree: Tree,
    newest: NDArray[np.uint32],
    older: NDArray[np.uint32],
    crowds: NDArray[np.uint32],
) -> tuple[int, int]:
    """The winning node, _EXHAUSTED or _FULL, and the number of boards stored.

    The queue is a linked stack for each score: `newest[score]`, then `older[node]`.
    """
    store(tree, ROOT, start, 0, 0)
    tree.slots[find_slot(tree, start)] = ROOT
    if start.home == EVERY_CARD:
        return ROOT, 1
    last, best = ROOT, 0
    newest[best], older[ROOT] = ROOT, 0
    while best < SCORES:
        node = newest[best]
        if not node:
            best += 1
            continue
        newest[best] = older[node]
        board = board_at(tree, node)
        choices = movable(layout, board)
        for place in range(PLACES):
            cards = choices[place]
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                child = play(layout, board, card, place)
                slot = find_slot(tree, child)
                if tree.slots[slot]:
                    continue
                if last + 1 == len(tree.parents):
                    return _FULL, last
                last += 1
                tree.slots[slot] = last
                store(tree, last, child, node, pack_move(card, place))
                if child.home == EVERY_CARD:
                    return last, last
                crowd = (loose(child) * 0x2545F4914F6CDD1D >> 32) & len(crowds) - 1
                crowds[crowd] += 1
                rating = score(layout, child, weights) + int(weights[6] * crowds[crowd] ** 0.5) // 4
                rating = min(rating, SCORES - 1)
                older[last], newest[rating] = newest[rating], last
                best = min(best, rating)
    return _EXHAUSTED, last
