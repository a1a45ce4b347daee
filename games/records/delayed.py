"""Boards as they were a while ago, for races and tournaments that broadcast with a delay.

They come from the games' logs, so a move stores nothing for them and a restart loses nothing. A
process remembers how far it has replayed each game, and so applies a command once for all viewers.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

from games.engine import Play, Position, parse_command
from games.records.log import Entry
from games.records.models import Game
from games.records.payloads import position_json

MIN_DELAY_S, MAX_DELAY_S = 10, 600
GAMES_REMEMBERED = 4096
READ_AHEAD = 500
"""Commands kept from one read of a log, so that most calls need no query."""

Board = dict[str, Any]


@dataclass(frozen=True)
class _Replayed:
    play: Play
    version: int = 0
    at_ms: int = 0
    """Of the last command applied."""
    ahead: Sequence[Entry] = ()

    def up_to(self, at_ms: int, entries: Sequence[Entry]) -> Self:
        """`entries` are those that follow this version."""
        due = next((i for i, entry in enumerate(entries) if entry.at_ms > at_ms), len(entries))
        play = self.play.apply_all(parse_command(entry.command) for entry in entries[:due])
        last_ms = entries[due - 1].at_ms if due else self.at_ms
        return type(self)(play, self.version + due, last_ms, entries[due : due + READ_AHEAD])

    @cached_property
    def board(self) -> Board:
        return position_json(self.play.position)


@dataclass
class _Memory:
    """Threads share it with no lock: whichever value wins is a true state of the game."""

    replayed: _Replayed | None = None


@lru_cache(maxsize=GAMES_REMEMBERED)
def _memory_of(game_id: str) -> _Memory:
    return _Memory()


def boards_at(games: Iterable[Game], at_ms: int) -> dict[str, Board]:
    """By game id, each board when its game's clock read `at_ms`. Before the start there is none.

    Of a game it needs only `version`. It may query and replay, so call it in a thread, unlocked.
    """
    if at_ms < 0:
        return {}
    states: dict[str, _Replayed] = {}
    unread = []
    for game in games:
        if (state := _memory_of(game.pk).replayed) and state.at_ms <= at_ms:
            if state.ahead and state.ahead[0].at_ms <= at_ms:
                state = state.up_to(at_ms, state.ahead)
            states[game.pk] = state
            if state.ahead or state.version >= game.version:
                continue
        unread.append(game.pk)
    for game in Game.objects.filter(pk__in=unread).only("start", "autoplay", "log", "log_tail"):
        opening = _Replayed(Play.begin(Position.decode(game.start), autoplay=game.autoplay))
        state = states.get(game.pk, opening)
        states[game.pk] = state.up_to(at_ms, game.entries()[state.version :])
    for game_id, state in states.items():
        _memory_of(game_id).replayed = state
    return {game_id: state.board for game_id, state in states.items()}
