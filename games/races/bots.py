"""Pace bots: a line from the solver, played at a person's speed."""

import random

from common.errors import ConflictError
from games.analysis.bots import Strength, pace_line
from games.engine import parse_command
from games.races.models import BotStrength
from games.records import log

# How short a line it finds, and its mean seconds a move.
_STYLES = {
    BotStrength.CASUAL: (Strength.EASY, 6.0),
    BotStrength.STRONG: (Strength.MEDIUM, 4.0),
    BotStrength.EXPERT: (Strength.HARD, 2.0),
}
_MOVES_OF_THOUGHT_AT_THE_START = 3


def plan_log(deal: int, bot: str) -> str:
    """The whole of a bot's game, as a game's log. It waits for the solver."""
    strength, seconds_a_move = _STYLES[BotStrength(bot)]
    line = pace_line(deal=deal, strength=strength)
    if line is None:
        raise ConflictError("bot_cannot_win", "The bot finds no win on this deal. Pick another.")
    entries, at_s = [], seconds_a_move * _MOVES_OF_THOUGHT_AT_THE_START
    for move in line:
        at_s += seconds_a_move * random.triangular(0.3, 2.2, 0.5)
        entries.append(log.encode([parse_command(move)], at_ms=round(at_s * 1000)))
    return "".join(entries)
