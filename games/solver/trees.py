"""The boards that a search has met, each stored once, with the move that first reached it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.boards import Board, Words
from games.solver.compiling import inlined

ROOT = 1
"""Nodes are numbered from 1, so that 0 can mean none."""

_ODD_MULTIPLIERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85)


class Tree(NamedTuple):
    boards: Words
    parents: NDArray[np.uint32]
    moves: NDArray[np.uint16]
    slots: NDArray[np.uint32]
    """A hash table of nodes, never more than half full."""


def new_tree(capacity: int) -> Tree:
    return Tree(
        boards=np.empty((ROOT + capacity, 4), np.int64),
        parents=np.empty(ROOT + capacity, np.uint32),
        moves=np.empty(ROOT + capacity, np.uint16),
        slots=np.zeros(1 << (2 * capacity - 1).bit_length(), np.uint32),
    )


def grown_tree(tree: Tree, capacity: int) -> Tree:
    """The same nodes with more room. The caller enters them in the new, empty `slots`."""
    grown, used = new_tree(capacity), len(tree.parents)
    grown.boards[:used] = tree.boards
    grown.parents[:used] = tree.parents
    grown.moves[:used] = tree.moves
    return grown


def moves_to(tree: Tree, node: int) -> list[int]:
    moves = []
    while node != ROOT:
        moves.append(tree.moves.item(node))
        node = tree.parents.item(node)
    return moves[::-1]


@inlined
def plant(tree: Tree, board: Board) -> int:
    """Store the first board, and return its node."""
    tree.slots[find_slot(tree, board)] = ROOT
    store(tree, ROOT, board, 0, 0)
    return ROOT


@inlined
def find_slot(tree: Tree, board: Board) -> int:
    """The slot that holds this board's node, or else the empty slot where it belongs.

    Whole boards are compared, so a hash collision costs time and never hides a position.
    """
    first, second, third = _key(board)
    last_slot = len(tree.slots) - 1
    slot = digest(board) >> 32 & last_slot
    while tree.slots[slot]:
        stored, node = tree.boards, tree.slots[slot]
        if stored[node, 0] == first and stored[node, 1] == second and stored[node, 2] == third:
            break
        slot = slot + 1 & last_slot
    return slot


@inlined
def store(tree: Tree, node: int, board: Board, parent: int, move: int) -> None:
    tree.boards[node, 0], tree.boards[node, 1], tree.boards[node, 2] = _key(board)
    tree.boards[node, 3] = board.tops
    tree.parents[node] = parent
    tree.moves[node] = move


@inlined
def board_at(tree: Tree, node: int) -> Board:
    first, second = int(tree.boards[node, 0]), int(tree.boards[node, 1])
    third, tops = int(tree.boards[node, 2]), int(tree.boards[node, 3])
    home, in_cells = first & third, first & second
    return Board(
        home,
        in_cells,
        first & ~(home | in_cells),
        second & ~in_cells,
        third & ~home,
        tops,
    )


@inlined
def digest(board: Board) -> int:
    first, second, third = _key(board)
    mixed = first * _ODD_MULTIPLIERS[0]
    mixed = (mixed ^ mixed >> 32 ^ second) * _ODD_MULTIPLIERS[1]
    return (mixed ^ mixed >> 32 ^ third) * _ODD_MULTIPLIERS[2]


@inlined
def _key(board: Board) -> tuple[int, int, int]:
    """Three bits a card tell its six states apart. The tops follow from them."""
    return (
        board.on_first_host | board.in_cells | board.home,
        board.on_second_host | board.in_cells,
        board.bottoms | board.home,
    )
