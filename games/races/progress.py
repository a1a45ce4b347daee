"""How far an entrant has got: read from a player's game, or from a pacer's recording."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

from games import engine
from games.races.models import Entrant
from games.records.models import Game


@dataclass(frozen=True, slots=True)
class Progress:
    version: int = 0
    home: int = 0
    moves: int = 0
    position: str = ""
    time_ms: int | None = None

    @classmethod
    def of(cls, game: Game) -> "Progress":
        return cls(game.version, game.home, game.moves, game.position, game.time_ms)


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

    def first_reached(self, home: int) -> int:
        return next(
            ms for ms, now in zip(self.times_ms, self.states, strict=True) if now.home >= home
        )


def recording_of(entrant: Entrant) -> Game | None:
    """The game that an entrant plays or replays, once there is one. A bot's is never saved."""
    if entrant.bot_log and entrant.race.deal:
        return Game(start=engine.deal(entrant.race.deal).encode(), log=entrant.bot_log)
    return entrant.game or entrant.ghost


def track_of(game: Game) -> Track:
    return _track(game.start, game.autoplay, game.log + game.log_tail)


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
