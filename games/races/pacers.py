"""Ghosts and bots. A ghost replays a won game; a bot plays the solver's line at a person's speed.

A bot's moves are a solution, so they are help: its board is never shown, and its replay is
given only to someone who asks for it and is marked for that.
"""

import random
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from common.errors import ConflictError
from games import engine, solver
from games.analysis import pool
from games.analysis.turns import Asker
from games.races.models import BotStrength, Entrant
from games.records import log
from games.records.models import Game

# How hard it looks for a short line, and its mean seconds a move.
_STYLES = {
    BotStrength.CASUAL: (solver.Effort.ANY, 6.0),
    BotStrength.STRONG: (solver.Effort.QUICK, 4.0),
    BotStrength.EXPERT: (solver.Effort.THOROUGH, 2.0),
}
_MOVES_OF_THOUGHT_AT_THE_START = 3


@dataclass(frozen=True, slots=True)
class Progress:
    """Named as a game's fields are, so that either can be shown."""

    version: int = 0
    home: int = 0
    moves: int = 0
    position: str = ""
    time_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Track:
    """A recording as progress over time."""

    times_ms: tuple[int, ...]
    states: tuple[Progress, ...]

    def at(self, ms: int) -> Progress:
        return self.states[max(0, bisect_right(self.times_ms, ms) - 1)]

    def next_change_after(self, ms: int) -> int | None:
        index = bisect_right(self.times_ms, ms)
        return self.times_ms[index] if index < len(self.times_ms) else None

    def home_over_time(self, until_ms: int) -> list[list[int]]:
        points: list[list[int]] = []
        for ms, state in zip(self.times_ms, self.states, strict=True):
            points = log.with_home(points, ms, state.home) if ms <= until_ms else points
        return points


def plan_bot_log(deal: int, bot: str, host_id: int | None = None) -> str:
    """Its whole game, as a game's log. It waits for the solver."""
    effort, seconds_a_move = _STYLES[BotStrength(bot)]
    with pool.place(Asker(player_id=host_id)) as place:
        line = place.run(solver.solve, engine.deal(deal), effort=effort).line
    if not line:
        raise ConflictError("bot_cannot_win", _("The bot finds no win on this deal. Pick another."))
    entries, at_s = [], seconds_a_move * _MOVES_OF_THOUGHT_AT_THE_START
    for move in line:
        at_s += seconds_a_move * random.triangular(0.3, 2.2, 0.5)
        entries.append(log.encode([move], at_ms=round(at_s * 1000)))
    return "".join(entries)


def hold_back(bot: Entrant, wait_ms: int, until_ms: int) -> None:
    """Make its planned game begin that much later. Nothing is replayed, so a lock may be held."""
    entries = log.decode(bot.bot_log)
    bot.bot_log = "".join(
        log.encode([engine.parse_command(command)], at_ms + wait_ms) for command, at_ms in entries
    )
    later = ([at_ms + wait_ms, home] for at_ms, home in bot.pace[1:])
    bot.pace = [*bot.pace[:1], *(point for point in later if point[0] <= until_ms)]


def recording_of(entrant: Entrant, deal: int | None) -> Game | None:
    """The game that an entrant plays or replays, once there is one. A bot's is never saved."""
    if entrant.bot_log and deal:
        return Game(start=engine.deal(deal).encode(), log=entrant.bot_log)
    return entrant.game or entrant.ghost


def track_of(game: Game) -> Track:
    return _track(game.start, game.autoplay, game.log)


@lru_cache(maxsize=128)
def _track(start: str, autoplay: bool, log: str) -> Track:
    states = {0: Progress(home=engine.Position.decode(start).cards_home, position=start)}
    replay = Game(start=start, autoplay=autoplay, log=log).replay()
    for version, (entry, play) in enumerate(replay, start=1):
        now = play.position
        time_ms = entry.at_ms if now.is_won else None
        states[entry.at_ms] = Progress(version, now.cards_home, play.moves, now.encode(), time_ms)
    times_ms, progress = zip(*sorted(states.items()), strict=True)
    return Track(times_ms, progress)
