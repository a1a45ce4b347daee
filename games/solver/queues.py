"""Nodes waiting their turn: lowest score first and, among equals, the newest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiling import inlined

SCORES = 4096


class Queue(NamedTuple):
    """A linked stack for each score. The caller keeps track of the lowest score in use."""

    newest: NDArray[np.uint32]
    """By score."""
    older: NDArray[np.uint32]
    """By node."""


def new_queue(nodes: int) -> Queue:
    return Queue(np.zeros(SCORES, np.uint32), np.empty(nodes, np.uint32))


def grown_queue(queue: Queue, nodes: int) -> Queue:
    older = np.empty(nodes, np.uint32)
    older[: len(queue.older)] = queue.older
    return Queue(queue.newest, older)


@inlined
def clear(queue: Queue) -> None:
    for score in range(SCORES):
        queue.newest[score] = 0


@inlined
def push(queue: Queue, node: int, score: int) -> int:
    """Returns the score under which the node is filed."""
    score = max(0, min(score, SCORES - 1))
    queue.older[node] = queue.newest[score]
    queue.newest[score] = node
    return score


@inlined
def pop(queue: Queue, lowest_score: int) -> tuple[int, int]:
    """The next node, or 0 if there is none, and its score."""
    for score in range(lowest_score, SCORES):
        node = queue.newest[score]
        if node:
            queue.newest[score] = queue.older[node]
            return int(node), score
    return 0, SCORES
