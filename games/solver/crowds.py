"""A penalty that keeps a search from spending itself on rearrangements of one position.

Boards with the same loose cards form a crowd: they differ only in how the sorted cards are
stacked, and they all score much alike. The bigger a crowd grows, the longer its next board waits.
Crowds are told apart by a hash; a collision changes the order of the search and nothing else.
"""

import math

import numpy as np
from numpy.typing import NDArray

from games.solver.boards import Board, loose
from games.solver.compiling import inlined

Crowds = NDArray[np.uint32]
"""The size of each crowd."""

_ODD_MULTIPLIER = 0x2545F4914F6CDD1D


def new_crowds(expected: int) -> Crowds:
    return np.zeros(2 << expected.bit_length(), np.uint32)


@inlined
def crowd_of(crowds: Crowds, board: Board) -> int:
    return loose(board) * _ODD_MULTIPLIER >> 36 & len(crowds) - 1


@inlined
def penalty(crowds: Crowds, crowd: int, weight: int) -> int:
    return int(weight * math.sqrt(crowds[crowd]))
