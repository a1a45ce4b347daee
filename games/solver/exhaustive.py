"""Best-first search. It drops no board, so running out of boards proves that a game is lost."""

from typing import NamedTuple

from games.solver.boards import Board, Layout
from games.solver.cardsets import EVERY_CARD
from games.solver.compiling import inlined, interpreted, kernel
from games.solver.crowds import Crowds, crowd_of, new_crowds, penalty
from games.solver.intrinsics import lowest
from games.solver.moves import PLACES, movable, pack_move, play
from games.solver.queues import Queue, grown_queue, new_queue, pop, push
from games.solver.scoring import Strategy, score
from games.solver.trees import ROOT, Tree, board_at, find_slot, grown_tree, new_tree, plant, store

# Most games fall at once, so a search starts small and gets more room each time it fills up.
_FIRST_CAPACITY = 4096
_GROWTH = 4

_SCORES_PER_STACK = 4
_WON, _EXHAUSTED, _FULL = range(3)


class Finding(NamedTuple):
    is_won: bool
    is_lost: bool
    tree: Tree
    positions: int
    """How many boards were stored. In a win, also the winning node."""


def search(
    layout: Layout, start: Board, strategy: Strategy, budget: int, *, compiled: bool = True
) -> Finding:
    best_first = _best_first if compiled else interpreted(_best_first)
    capacity = min(_FIRST_CAPACITY, budget)
    tree, queue, last = new_tree(capacity), new_queue(ROOT + capacity), 0
    while True:
        crowds = new_crowds(capacity // 16)
        outcome, last = best_first(layout, start, strategy, tree, queue, crowds, last)
        if outcome != _FULL or capacity == budget:
            return Finding(outcome == _WON, outcome == _EXHAUSTED, tree, last)
        capacity = min(capacity * _GROWTH, budget)
        tree, queue = grown_tree(tree, capacity), grown_queue(queue, ROOT + capacity)


@kernel
def _best_first(
    layout: Layout,
    start: Board,
    strategy: Strategy,
    tree: Tree,
    queue: Queue,
    crowds: Crowds,
    last: int,
) -> tuple[int, int]:
    """Go on from the nodes up to `last`. Returns why the search stopped, and the new last node."""
    if start.home == EVERY_CARD:
        return _WON, plant(tree, start)
    if not last:
        last = plant(tree, start)
        push(queue, last, 0)
    _index(tree, crowds, last)

    best = 0
    while True:
        node, best = pop(queue, best)
        if not node:
            return _EXHAUSTED, last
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
                    push(queue, node, 0)  # Its other moves come first when there is room again.
                    return _FULL, last
                last += 1
                tree.slots[slot] = last
                store(tree, last, child, node, pack_move(card, place))
                if child.home == EVERY_CARD:
                    return _WON, last
                crowd = crowd_of(crowds, child)
                crowds[crowd] += 1
                rating = score(layout, child, strategy.weights)
                rating += penalty(crowds, crowd, strategy.crowding)
                best = min(best, push(queue, last, rating // _SCORES_PER_STACK))


@inlined
def _index(tree: Tree, crowds: Crowds, last: int) -> None:
    """Enter the stored boards in the two hash tables, which are empty after growing."""
    for node in range(ROOT, last + 1):
        board = board_at(tree, node)
        tree.slots[find_slot(tree, board)] = node
        crowds[crowd_of(crowds, board)] += 1
