import asyncio
import json
from datetime import datetime

from django.utils import timezone

from accounts import presence
from accounts.models import Presence
from accounts.sockets.base import PlayerSocket
from common.batching import Batcher
from common.database import in_thread
from common.errors import ConflictError, ForbiddenError, UnavailableError
from common.news import Message
from games.races import news
from games.races.access import visible_race
from games.races.live.room import Room
from games.races.models import Entrant, Race
from games.races.services.changing import seat_of
from games.races.snapshots import Snapshot
from games.records.api import batch_reader
from games.records.models import Game
from games.records.serializers import game_json
from games.records.services import play_moves, shortcut

MAX_SPECTATORS = 100
FIRST_SNAPSHOT_S = 15

_turns = Batcher(shortcut.store)


class RaceSocket(PlayerSocket):
    race: Race
    _room: Room | None = None
    _game_id: str | None = None
    _game: Game | None = None
    """As this socket's last batch left it."""
    _last_shown = 0
    _was_dealt = False

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    def admit(self) -> Presence:
        self.race = race = visible_race(self.scope["url_route"]["kwargs"]["code"], self.player)
        racers = set(race.entrants.filter(player__isnull=False).values_list("player", flat=True))
        arrival = presence.arrive(self.player, race.event)
        # Counted after arriving, so that a crowd cannot all slip in at once.
        watching = presence.present_at(race.event).exclude(user__in=racers)
        if self.player_id not in racers and watching.count() > MAX_SPECTATORS:
            presence.depart(arrival)
            raise ConflictError("gallery_full", f"This room has its {MAX_SPECTATORS} spectators.")
        news.race_changed(race.code)
        return arrival

    async def opened(self) -> None:
        self._welcomed = asyncio.Event()
        self._room = Room.enter(self.race.code, self)
        try:
            await asyncio.wait_for(self._welcomed.wait(), FIRST_SNAPSHOT_S)
        except TimeoutError:
            raise UnavailableError from None

    async def leave(self) -> None:
        if self._room:
            self._room.leave(self)
        await super().leave()

    async def closed(self) -> None:
        await in_thread(self._note_departure)

    async def show(self, snapshot: Snapshot, now: datetime) -> None:
        """Send the race if it is news to this viewer, and their game once it has begun."""
        race = snapshot.as_json(self.player_id, now)
        shown = hash(json.dumps(race | {"starts_in_ms": None, "ends_in_ms": None}))
        if shown != self._last_shown:
            self._last_shown = shown
            await self.send_json({"type": "race", "race": race})
        seat = snapshot.seat_of(self.player_id)
        if race["game"] and seat and seat.game and not self._was_dealt:
            self._game_id, self._was_dealt = seat.game.pk, True
            # Or all the first moves of a race, which come together, would each need a read.
            self._game = shortcut.unplayed(seat.game)
            await self.send_json({"type": "game", "game": game_json(seat.game)})
        self._welcomed.set()

    async def handle(self, message: Message) -> None:
        if message.get("type") != "moves":
            return await super().handle(message)
        batch = batch_reader.run_validation(message)
        if self.player is None:
            raise ForbiddenError("not_entered", "You are not in this race.")
        self._game = game = await self._play(self.player.pk, **batch)
        return await self.send_json({"type": "ack", "version": game.version, "status": game.status})

    async def _play(self, player_id: int, *, version: int, moves: list[str]) -> Game:
        turn, self._game = shortcut.rehearse(self._game, version=version, moves=moves), None
        if turn and await _turns.submit(turn):
            return turn.game
        game_id = self._game_id or (await in_thread(self._find_game)).pk
        return await in_thread(
            play_moves, player_id=player_id, game_id=game_id, version=version, moves=moves
        )

    def _find_game(self) -> Game:
        assert self.player is not None
        game = seat_of(self.race, self.player).game
        if game is None or not game.is_visible_to(self.player):
            raise ConflictError("wrong_phase", "This race has not started.")
        return game

    def _note_departure(self) -> None:
        if self.player:
            Entrant.objects.filter(race=self.race, player=self.player).update(
                seen_at=timezone.now()
            )
        news.race_changed(self.race.code)
