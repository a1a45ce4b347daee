"""Pace bots: a line from the solver, played at a person's speed.

A bot's moves are a solution, so they are help: its board is never shown, and its replay is
given only to someone who asks for it and is marked for that.
"""

import random

from accounts.models import User
from common.errors import ConflictError
from games.analysis.bots import Strength, pace_line
from games.analysis.embargoes import refuse_under_embargo
from games.analysis.subjects import Subject
from games.engine import parse_command
from games.races.models import BotStrength, Race
from games.records import log

# How short a line it finds, and its mean seconds a move.
_STYLES = {
    BotStrength.CASUAL: (Strength.EASY, 6.0),
    BotStrength.STRONG: (Strength.MEDIUM, 4.0),
    BotStrength.EXPERT: (Strength.HARD, 2.0),
}
_MOVES_OF_THOUGHT_AT_THE_START = 3


def plan_logs(race: Race, deal: int) -> dict[str, str]:
    """The whole game of each bot in the room, as a game's log. It waits for the solver."""
    bots = list(race.entrants.exclude(bot="").values_list("bot", flat=True))
    if bots:
        for player in User.objects.filter(entries__race=race):
            refuse_under_embargo(Subject(deal), player)
    return {bot: _plan_log(deal, bot) for bot in bots}


def _plan_log(deal: int, bot: str) -> str:
    strength, seconds_a_move = _STYLES[BotStrength(bot)]
    line = pace_line(deal=deal, strength=strength)
    if line is None:
        raise ConflictError("bot_cannot_win", "The bot finds no win on this deal. Pick another.")
    entries, at_s = [], seconds_a_move * _MOVES_OF_THOUGHT_AT_THE_START
    for move in line:
        at_s += seconds_a_move * random.triangular(0.3, 2.2, 0.5)
        entries.append(log.encode([parse_command(move)], at_ms=round(at_s * 1000)))
    return "".join(entries)
