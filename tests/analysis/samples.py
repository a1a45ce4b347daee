"""Positions and lines that several of these tests use."""

import random

from games.engine import Move, Play, deal, legal_moves
from tests.support.lines import WINNING_LINES

LOSING_LINE = ["4c", "5a", "2b", "6d", "7c", "43", "41"]
"""On deal 4. The fifth move loses it."""


def played(number, moves, cells=4):
    return Play.begin(deal(number, cells)).apply_all(map(Move.parse, moves))


def part_way(number, count):
    return played(number, WINNING_LINES[number][:count])


def wandered(number, count, *, cells=4, autoplay=True):
    """Up to that many random moves, the same ones every time."""
    chooser, play = random.Random(number), Play.begin(deal(number, cells), autoplay=autoplay)
    for _ in range(count):
        if moves := list(legal_moves(play.position)):
            play = play.apply(chooser.choice(moves))
    return play


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body)
