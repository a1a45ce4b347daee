"""A race as read at one moment, and what each viewer may be told of it.

Every route, page and message goes through here, so this is where a deal is kept secret. After
`of`, only the delayed boards touch the database: a room answers all its sockets from one snapshot.
So nothing here is translated: the page words a pacer's name and a cancellation for its reader.
"""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, Self

from django.db.models import prefetch_related_objects

from accounts.presence import present_at
from common.broadcasts import Message
from games.engine import Position
from games.races.cancellations import cancellation_json
from games.races.models import Entrant, Phase, Race, Rating
from games.races.pacers import Progress, Track, recording_of, track_of
from games.races.places import Score, places, score_after
from games.records.delayed import Board, boards_at
from games.records.models import MILLISECOND, Game, Status
from games.records.payloads import position_json

_TERMS = (
    *("picked", "visibility", "countdown_s", "time_limit_s", "allow_undo", "best_of", "round"),
    *("broadcast_delay_s", "terms_version"),
)

# A query costs by the column, and every answer about a race makes one of these.
_SHOWN = [
    *("race", "ghost", "bot", "bot_log", "ready", "game", "forfeited", "place", "head_start_s"),
    *("rating_before", "rating_after", "player__rating__shown", "player__rating__races"),
    *(
        f"player__{name}"
        for name in ("username", "nickname", "is_guest", "is_active", "deleted_at")
    ),
]
_OF_GAMES = (  # All that `game_json` reads too: it runs on the event loop, which cannot query.
    *("version", "home", "moves", "position", "status", "time_ms", "standing", "assisted"),
    *("deal", "secret_deal", "private_until", "autoplay", "allow_undo", "free_cells", "player"),
    *("kind", "rankable", "offline"),
)
_SEATS = Entrant.objects.select_related("player__rating").only(*_SHOWN).order_by()
_WITH_GAMES = _SEATS.select_related("game").only(*_SHOWN, *(f"game__{n}" for n in _OF_GAMES))


class Boards(Enum):
    """What a viewer sees of the racers' boards."""

    HIDDEN = auto()
    DELAYED = auto()
    LIVE = auto()


@dataclass
class Snapshot:
    race: Race
    entrants: list[Entrant]
    present: dict[int, int | None]
    """The player behind each open socket, by its presence."""
    tracks: dict[int, Track]
    """Of the pacers, by entrant id."""
    score: Score | None
    host: str | None
    next_code: str | None
    is_stale: bool = False
    """Something has changed that only a new read can show."""
    is_shown: bool = False
    """Nothing but progress has changed since a room sent it."""
    delayed: dict[str, Board] = field(default_factory=dict)
    """By username: `delayed_boards`, once a viewer needs them."""

    @classmethod
    def load(cls, code: str) -> Self:
        return cls.of(Race.objects.get(code=code))

    @classmethod
    def of(cls, race: Race) -> Self:
        """Of a race that has just been read or changed."""
        seats = (_WITH_GAMES if race.starts_at else _SEATS).filter(race=race.pk)
        entrants = sorted(seats, key=attrgetter("pk"))
        prefetch_related_objects([seat for seat in entrants if seat.ghost_id], "ghost__player")
        tracks = {}
        for entrant in entrants:
            if entrant.player and entrant.game:
                entrant.game.player = entrant.player
            elif recording := recording_of(entrant, race.deal):
                tracks[entrant.pk] = track_of(recording)
        host = next((e.player for e in entrants if e.player_id == race.host_id), None) or race.host
        following = None
        if race.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
            following = Race.objects.filter(previous=race.pk, cancelled_at=None).values_list("code")
        return cls(
            race=race,
            entrants=entrants,
            present=dict(present_at(race.topic).values_list("pk", "user")),
            tracks=tracks,
            score=score_after(race) if race.best_of > 1 else None,
            host=host.username if host else None,
            next_code=following[0][0] if following else None,
        )

    def apply(self, message: Message) -> None:
        """Take in one of the race's broadcasts. They can come twice, late or not at all."""
        match message:
            case {"type": "moved", "game": game_id, "progress": progress}:
                game = next((e.game for e in self.entrants if e.game_id == game_id), None)
                if game and progress["version"] > game.version:
                    vars(game).update(progress)
                    self.is_shown &= game.time_ms is None
            case {"type": "arrived", "presence": pk, "player": player_id}:
                self.is_shown &= pk in self.present
                self.present[pk] = player_id
            case {"type": "departed", "presence": pk}:
                self.present.pop(pk, None)
                self.is_shown = False
            case {"version": version} if version <= self.race.version:
                pass
            case {"type": "ready", "version": version} if version == self.race.version + 1:
                if seat := self.seat_of(message["player"]):
                    self.race.version, seat.ready, self.is_shown = version, message["ready"], False
                self.is_stale |= seat is None
            case _:
                self.is_stale = True

    def is_behind(self, version: int, starts_at: datetime | None, commands: int) -> bool:
        """Than a race with these figures; `commands` is the sum of its games' versions."""
        known = sum(entrant.game.version for entrant in self.entrants if entrant.game)
        return self.race.version < version or self.race.starts_at != starts_at or known < commands

    def seat_of(self, viewer_id: int | None) -> Entrant | None:
        return next((e for e in self.entrants if viewer_id and e.player_id == viewer_id), None)

    def has_begun(self, now: datetime) -> bool:
        return self.race.starts_at is not None and self.race.starts_at <= now

    @cached_property
    def waits_s(self) -> dict[int, int]:
        """By entrant id, for those who get their cards after the start."""
        waits = {entrant.pk: entrant.wait_among(self.entrants) for entrant in self.entrants}
        return {pk: wait_s for pk, wait_s in waits.items() if wait_s}

    def held_back(self, now: datetime) -> set[int]:
        """The ids of the entrants who are still waiting out a head start."""
        if self.race.is_over:
            return set()
        return {
            pk for pk, wait_s in self.waits_s.items() if self.race.clock_ms(now) < wait_s * 1000
        }

    def progress(self, entrant: Entrant, now: datetime) -> Game | Progress:
        if entrant.game:
            return entrant.game
        track = self.tracks.get(entrant.pk)
        return track.at(self.race.clock_ms(now)) if track else Progress()

    def milestones(self, now: datetime) -> list[object]:
        """What time alone changes, beyond progress: the starts, and each pacer's win."""
        wins = (track.at(self.race.clock_ms(now)).time_ms for track in self.tracks.values())
        return [self.has_begun(now), self.held_back(now), *wins]

    def seconds_to_next_event(self, now: datetime) -> float | None:
        """Until the start, the end of a head start, or a pacer's next move."""
        if self.race.starts_at is None or self.race.is_over:
            return None
        if not self.has_begun(now):
            return (self.race.starts_at - now).total_seconds()
        clock_ms = self.race.clock_ms(now)
        changes = [track.next_change_after(clock_ms) for track in self.tracks.values()]
        changes += [self.waits_s[pk] * 1000 for pk in self.held_back(now)]
        return min(((ms - clock_ms) / 1000 for ms in changes if ms is not None), default=None)

    def is_playing(self, viewer_id: int | None) -> bool:
        seat = self.seat_of(viewer_id)
        return seat is not None and seat.is_playing

    def boards_for(self, viewer_id: int | None, now: datetime) -> Boards:
        """A racer sees them once they have won; anyone else who is not playing, by the terms."""
        if not self.has_begun(now) or self.is_playing(viewer_id):
            return Boards.HIDDEN
        seat = self.seat_of(viewer_id)
        if self.race.is_over or (seat and seat.game and seat.game.status == Status.WON):
            return Boards.LIVE
        if self.held_back(now):  # Or they could study the cards, signed out.
            return Boards.HIDDEN
        if self.race.broadcast_delay_s:
            return Boards.DELAYED
        return Boards.HIDDEN if self.race.rated else Boards.LIVE

    def delayed_boards(self, now: datetime) -> dict[str, Board]:
        """By username. It may query and replay, so never call it on the event loop."""
        assert self.race.broadcast_delay_s
        at_ms = self.race.clock_ms(now) - self.race.broadcast_delay_s * 1000
        played = boards_at((entrant.game for entrant in self.entrants if entrant.game), at_ms)
        boards = {e.username: played[e.game_id] for e in self.entrants if e.game_id in played}
        for ghost in (entrant for entrant in self.entrants if entrant.ghost_id and at_ms >= 0):
            boards[ghost.username] = _board_json(self.tracks[ghost.pk].at(at_ms).position)
        return boards

    def as_json(self, viewer_id: int | None, now: datetime) -> dict[str, Any]:
        """For a request's thread."""
        if (boards := self.boards_for(viewer_id, now)) is Boards.DELAYED:
            self.delayed = self.delayed_boards(now)
        return self.shared_json(now, boards=boards) | self.own_json(viewer_id, now)

    def own_json(self, viewer_id: int | None, now: datetime) -> dict[str, Any]:
        seat = self.seat_of(viewer_id)
        is_dealt = seat and self.has_begun(now) and seat.pk not in self.held_back(now)
        game_id = seat.game_id if seat and is_dealt else None
        return {"game": game_id, "you": seat.username if seat else None}

    def shared_json(self, now: datetime, *, boards: Boards) -> dict[str, Any]:
        race, places_so_far = self.race, self._places(now)
        wins = sum(bool(e.game and e.game.status == Status.WON) for e in self.entrants)
        starts = self.has_begun(now) and 1 + len(self.waits_s) - len(self.held_back(now))
        return {
            "code": race.code,
            # A start and a win leave the race's row alone, yet are newer states.
            "version": race.version + starts + wins,
            "phase": race.phase_at(now).value,
            "deal": race.public_deal,
            "starts_in_ms": _ms_until(race.starts_at, now),
            "ends_in_ms": None if race.is_over else _ms_until(race.ends_at, now),
            "wait_ends_in_ms": None if race.is_over else _ms_until(race.wait_ends_at, now),
            "ended_idle": race.ended_idle,
            "host": self.host,
            **{name: getattr(race, name) for name in _TERMS},
            "difficulty": race.difficulty or None,
            "rated": race.rated if race.starts_at else race.would_be_rated(self.entrants),
            "entrants": [
                self._entrant_json(entrant, now, boards) | {"place": places_so_far.get(entrant.pk)}
                for entrant in self.entrants
            ],
            "spectators": sum(self.seat_of(user_id) is None for user_id in self.present.values()),
            "match": self.score and _score_json(self.score),
            "next": self.next_code,
            **cancellation_json(race.cancel_reason),
        }

    def progress_json(self, entrant: Entrant, now: datetime, *, board: bool) -> dict[str, Any]:
        progress = self.progress(entrant, now)
        shown = board and not entrant.bot and progress.position
        return {
            "username": entrant.username,
            "version": progress.version,
            "home": progress.home,
            "moves": progress.moves,
            **({"board": _board_json(progress.position)} if shown else {}),
        }

    def _entrant_json(self, entrant: Entrant, now: datetime, boards: Boards) -> dict[str, Any]:
        player = entrant.player
        delayed = boards is Boards.DELAYED and self.delayed.get(entrant.username)
        return {
            **self.progress_json(entrant, now, board=boards is Boards.LIVE),
            **({"board": delayed} if delayed else {}),
            "name": entrant.name,
            "kind": entrant.kind,
            **({"ghost_of": entrant.ghost.player.english_name} if entrant.ghost else {}),
            "guest": bool(player and player.is_guest),
            "connected": player is None or player.pk in self.present.values(),
            "ready": entrant.ready,
            "head_start_s": entrant.head_start_s,
            "wait_s": self.waits_s.get(entrant.pk, 0),
            "status": self._status(entrant, now),
            "time_ms": self.progress(entrant, now).time_ms,
            "rating": _rating_json(entrant),
        }

    def _status(self, entrant: Entrant, now: datetime) -> str:
        if entrant.forfeited:
            return "forfeited"
        if self.race.phase_at(now) in (Phase.LOBBY, Phase.COUNTDOWN):
            return "waiting"
        if entrant.is_disqualified:
            return "disqualified"
        if entrant.pk in self.held_back(now):
            return "waiting"
        if self.progress(entrant, now).time_ms is not None:
            return "won"
        return "unfinished" if self.race.is_over else "playing"

    def _places(self, now: datetime) -> dict[int, Any]:
        """While the race runs, only finishers have one."""
        if self.race.is_over:
            return {entrant.pk: entrant.place for entrant in self.entrants}
        finishers = [entrant for entrant in self.entrants if self._status(entrant, now) == "won"]
        return places({e.pk: (self.progress(e, now).time_ms or 0,) for e in finishers})


@lru_cache(maxsize=256)
def _board_json(position: str) -> dict[str, Any]:
    return position_json(Position.decode(position))


def _ms_until(moment: datetime | None, now: datetime) -> int | None:
    """Times travel as what remains, so a device's own clock never matters. Rounded up."""
    return None if moment is None else max(0, -((now - moment) // MILLISECOND))


def _rating_json(entrant: Entrant) -> dict[str, Any] | None:
    if entrant.player is None or entrant.player.is_guest:
        return None
    rating = getattr(entrant.player, "rating", None) or Rating()
    before, after = entrant.rating_before, entrant.rating_after
    return {
        "value": rating.shown if after is None else after,
        "change": None if before is None or after is None else after - before,
        "provisional": rating.is_provisional,
    }


def _score_json(score: Score) -> dict[str, Any]:
    return {
        "score": [
            {"username": username, "name": score.names[username], "wins": wins}
            for username, wins in score.wins.most_common()
        ],
        "decided": score.decided,
        "winners": score.winners,
    }
