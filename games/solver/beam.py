"""Beam search for a short line: of the boards n moves deep, only the most promising go on."""

import numpy as np

from games.solver.boards import Board, Layout, Words
from games.solver.cardsets import EVERY_CARD, lowest
from games.solver.compiling import kernel
from games.solver.moves import PLACES, movable, pack_move, play
from games.solver.scoring import score
from games.solver.trees import ROOT, Tree, board_at, find_slot, moves_to, new_tree, store

_WEIGHTS = np.array([1, 2, 6, 4, 5, 1], np.int64)
_CHILDREN = 12


def shorten(layout: Layout, start: Board, moves: list[int], width: int) -> list[int]:
    """A line shorter than `moves` if the beam finds one, otherwise `moves`."""
    depth = min(len(moves) - 1, 100)
    tree = new_tree(1 + max(depth, 0) * width * _CHILDREN)
    scores = np.empty(len(tree.parents), np.int64)
    store(tree, ROOT, start, 0, 0)
    beam, last = np.array([ROOT]), ROOT
    for _ in range(depth):
        first = last + 1
        last, won = _expand(layout, _WEIGHTS, tree, scores, beam, last)
        if won:
            return moves_to(tree, last)
        beam = first + np.argsort(scores[first : last + 1], kind="stable")[:width]
    return moves


@kernel
def _expand(
    layout: Layout, weights: Words, tree: Tree, scores: Words, beam: Words, last: int
) -> tuple[int, bool]:
    for index in range(len(beam)):
        node = beam[index]
        board = board_at(tree, node)
        choices = movable(layout, board)
        for place in range(PLACES):
            cards = choices[place]
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                child = play(layout, board, card, place)
                slot = find_slot(tree, child)
                if tree.slots[slot] or last + 1 == len(tree.parents):
                    continue
                last += 1
                tree.slots[slot] = last
                store(tree, last, child, node, pack_move(card, place))
                if child.home == EVERY_CARD:
                    return last, True
                scores[last] = score(layout, child, weights)
    return last, False
