"""The made-up players, and how they play."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from games import engine, solver
from games.engine import Command, Control, Move, Play
from games.moderation.rules import line_digest
from games.records.models import MILLISECOND, Game, Status
from games.records.services import new_game, start_games
from games.records.services.playing import advance

LONGEST_GAME = timedelta(minutes=30)
_TRIES = 12
_FORM = 0.3
"""How much a pace differs from game to game, so that the better player does not always win."""


@dataclass(frozen=True)
class Player:
    user: User
    skill: float
    """From 0 to 1."""

    @property
    def ms_a_move(self) -> float:
        return 5200 - 3900 * self.skill


@dataclass
class Table:
    """Plays games into the past. No two players get the same line unless one is meant to copy."""

    chance: random.Random
    wins: list[Game] = field(default_factory=list)
    _lines: set[str] = field(default_factory=set)

    def play(self, player: Player, deal: int, at: datetime, **terms: Any) -> Game:
        commands = self.line(deal, player.skill)
        if self.chance.random() > 0.8 + 0.19 * player.skill:
            commands = commands[: math.ceil(len(commands) * self.chance.uniform(0.1, 0.7))]
        return self.record(player.user, deal, at, commands, self.human_gaps(player), **terms)

    def begin(self, player: Player, deal: int, at: datetime, **terms: Any) -> Game:
        """A game that is still being played, with some of a winning line's moves in it."""
        commands = self.line(deal, player.skill)
        part = commands[: math.ceil(len(commands) * self.chance.uniform(0.4, 0.8))]
        game = _played(player.user, deal, at, part, self.human_gaps(player), **terms)
        start_games(game)
        return game

    def record(
        self,
        user: User,
        deal: int,
        at: datetime,
        commands: Sequence[Command],
        gaps_ms: Iterator[int],
        **terms: Any,
    ) -> Game:
        game = _played(user, deal, at, commands, gaps_ms, **terms)
        game.due_at = None  # The demo examines and counts all games at its end.
        if game.status == Status.WON:
            self.wins.append(game)
        else:
            game.status = Status.ABANDONED
            game.ended_at = at + game.entries()[-1].at_ms * MILLISECOND
        start_games(game)
        return game

    def human_gaps(self, player: Player) -> Iterator[int]:
        """A look at the deal, then quick runs of moves between pauses for thought."""
        pace = player.ms_a_move * min(2, self.chance.lognormvariate(0, _FORM))
        yield round(pace * self.chance.uniform(2, 5))
        while True:
            yield 150 + round(pace * self.chance.lognormvariate(-0.45, 0.8))

    def line(self, deal: int, skill: float) -> list[Command]:
        """A few aimless moves, one perhaps taken back, and from there the solver's way home."""
        effort = solver.Effort.QUICK if skill > 0.6 else solver.Effort.ANY
        start = Play.begin(engine.deal(deal))
        for _ in range(_TRIES):
            opening = self._aimless(start, self.chance.randint(2, 4))
            play = start.apply_all(opening)
            solution = solver.solve(play.position, effort=effort, budget=200_000)
            digest = line_digest(play.apply_all(solution.line))
            if solution.line and digest not in self._lines:
                self._lines.add(digest)
                slip = self._aimless(play, 1) if self.chance.random() > skill else []
                return [*opening, *slip, *[Control.UNDO] * len(slip), *solution.line]
        return [*opening]  # A hard deal, on which they lose their way.

    def winnable(self, deals: range) -> int:
        while (deal := self.chance.choice(deals)) in engine.IMPOSSIBLE_XP_DEALS:
            pass
        return deal

    def _aimless(self, play: Play, count: int) -> list[Move]:
        moves: list[Move] = []
        while len(moves) < count and (legal := list(engine.legal_moves(play.position))):
            moves.append(self.chance.choice(legal))
            play = play.apply(moves[-1])
        return moves


def _played(
    user: User,
    deal: int,
    at: datetime,
    commands: Sequence[Command],
    gaps_ms: Iterator[int],
    **terms: Any,
) -> Game:
    """Unsaved, and without any command that would come in the future."""
    game, now = new_game(player=user, deal=deal, started_at=at, **terms), timezone.now()
    for command in commands:
        if (at := at + next(gaps_ms) * MILLISECOND) > now:
            break
        advance(game, [command], at=at)
    return game
