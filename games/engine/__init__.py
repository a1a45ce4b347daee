"""The rules of FreeCell, on the standard library alone.

>>> play = Play.begin(deal(617)).apply(Move.parse("83"))
>>> play.moves, play.position.columns[2][-1]
(1, QH)
"""

from games.engine.cards import DECK, RANKS, SUITS, Card
from games.engine.deals import ALL_DEALS, CLASSIC_DEALS, IMPOSSIBLE_XP_DEALS, XP_DEALS, deal
from games.engine.errors import (
    EngineError,
    IllegalMoveError,
    NoSuchDealError,
    NotationError,
    Reason,
)
from games.engine.history import Steps
from games.engine.notation import Command, Control, Move, parse_command
from games.engine.play import Play
from games.engine.positions import MAX_CELLS, Position
from games.engine.rules import legal_moves, run_limit, with_longest_run

__all__ = [
    "ALL_DEALS",
    "CLASSIC_DEALS",
    "DECK",
    "IMPOSSIBLE_XP_DEALS",
    "MAX_CELLS",
    "RANKS",
    "SUITS",
    "XP_DEALS",
    "Card",
    "Command",
    "Control",
    "EngineError",
    "IllegalMoveError",
    "Move",
    "NoSuchDealError",
    "NotationError",
    "Play",
    "Position",
    "Reason",
    "Steps",
    "deal",
    "legal_moves",
    "parse_command",
    "run_limit",
    "with_longest_run",
]
