import asyncio
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import presence
from accounts.models import Presence
from accounts.sockets.base import PlayerSocket
from common.broadcasts import Message, publish
from common.database import in_thread
from common.errors import ConflictError, UnavailableError
from games.races.lookups import find_race, require_welcome
from games.races.models import Race
from games.races.services.changing import not_entered, seat_of
from games.races.snapshots import Boards, Snapshot
from games.races.sockets.room import Room
from games.records.competitions import may_see
from games.records.models import Game
from games.records.payloads import game_json
from games.records.serializers import batch_reader
from games.records.services import play_moves

MAX_SPECTATORS = 100
FIRST_SNAPSHOT_S = 15
_WITHOUT_CLOCKS = dict.fromkeys(["starts_in_ms", "ends_in_ms", "wait_ends_in_ms"])


class RaceSocket(PlayerSocket):
    race: Race
    _room: Room | None = None
    _game_id: str | None = None
    _game: Game | None = None
    """As this socket's last batch left it."""
    _shown: Message | None = None

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    def admit(self) -> Presence:
        self.race = race = find_race(self.scope["url_route"]["kwargs"]["code"])
        seat = race.entrants.filter(player=self.player).values_list("game__version", flat=True)
        self._versions_read = list(seat) if self.player else []
        if not self._versions_read:
            require_welcome(race, self.player)
        arrival = presence.arrive(self.player, race.topic)
        if not self._versions_read:
            # Counted after arriving, so that a crowd cannot all slip in at once.
            racers = race.entrants.exclude(player=None).values("player")
            if presence.present_at(race.topic).exclude(user__in=racers).count() > MAX_SPECTATORS:
                presence.depart(arrival)
                detail = ngettext(
                    "This room has its %(count)s spectator.",
                    "This room has its %(count)s spectators.",
                    MAX_SPECTATORS,
                )
                raise ConflictError("gallery_full", detail % {"count": MAX_SPECTATORS})
        publish(race.topic, "arrived", presence=arrival.pk, player=self.player_id)
        return arrival

    async def opened(self) -> None:
        assert self._presence
        self._welcomed = asyncio.Event()
        arrival = {"type": "arrived", "presence": self._presence.pk, "player": self.player_id}
        self._room = Room.enter(self.race.code, self, arrival)
        try:
            await asyncio.wait_for(self._welcomed.wait(), FIRST_SNAPSHOT_S)
        except TimeoutError:
            raise UnavailableError from None

    async def leave(self) -> None:
        if self._room:
            self._room.leave(self)
        await super().leave()

    def depart(self, arrival: Presence) -> None:
        super().depart(arrival)
        if self.player and not (self._shown and self._shown["phase"] != "lobby"):
            self.race.entrants.filter(player=self.player).update(seen_at=timezone.now())
        publish(self.race.topic, "departed", presence=arrival.pk)

    def boards_in(self, snapshot: Snapshot, now: datetime) -> Boards:
        if snapshot.is_playing(self.signed_in_id):
            return Boards.HIDDEN
        return snapshot.boards_for(self.player_id, now)

    def is_ahead_of(self, snapshot: Snapshot) -> bool:
        """Whether admitting it read anything newer, such as a move or a name."""
        seat = snapshot.seat_of(self.player_id)
        if seat and self.player and seat.name != self.player.english_name:
            return True
        if seat and seat.game and any((v or 0) > seat.game.version for v in self._versions_read):
            return True
        return snapshot.is_behind(self.race.version, self.race.starts_at, commands=0)

    async def show(self, snapshot: Snapshot, race: Message) -> None:
        """Send the race if it is news to this viewer, and their game once it has begun."""
        if (shown := race | _WITHOUT_CLOCKS) != self._shown:
            self._shown = shown
            await self.send_json({"type": "race", "race": race})
        seat = snapshot.seat_of(self.player_id)
        if race["game"] and seat and seat.game and not self._game_id:
            self._game_id = seat.game.pk
            await self.send_json({"type": "game", "game": game_json(seat.game)})
        self._welcomed.set()

    async def handle(self, message: Message) -> None:
        if message.get("type") != "moves":
            return await super().handle(message)
        game = await in_thread(self._play, **batch_reader.run_validation(message))
        return await self.send_json({"type": "ack", "version": game.version, "status": game.status})

    def _play(self, *, version: int, moves: list[str]) -> Game:
        if self.player is None:
            raise not_entered()
        known, self._game = self._game, None
        if not (game_id := self._game_id):
            game = seat_of(self.race, self.player).game
            if game is None or not may_see(game, self.player):
                raise ConflictError("wrong_phase", _("This race has not started."))
            game_id = game.pk
        self._game = play_moves(
            player_id=self.player.pk, game_id=game_id, version=version, moves=moves, known=known
        )
        return self._game


class RaceOverlaySocket(RaceSocket):
    is_overlay = True
