"""A tournament's socket, and the room that keeps this process's sockets of it up to date.

Moves and wins are not broadcast. The room reads the standings every two seconds, once for all its
viewers, and at once when a round starts or ends. They differ in language, so it translates nothing.
"""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import presence
from accounts.models import Presence
from accounts.sockets.base import PlayerSocket
from common.background import spawn
from common.broadcasts import Message, hub
from common.database import in_thread
from common.errors import ConflictError, ForbiddenError, NotFoundError
from common.language import number_text
from common.outages import logging_failures
from games.records.models import Game
from games.records.payloads import record_json
from games.records.serializers import batch_reader
from games.records.services import play_moves
from games.tournaments.lookups import find_tournament, visible_tournament
from games.tournaments.models import Tournament
from games.tournaments.payloads import clocks_json, shared_json
from games.tournaments.standings import Row, Standings, in_order, is_at_the_table
from games.tournaments.watching import at_the_table, watching_json

MAX_SPECTATORS = 500
READ_EVERY_S, READ_WHEN_OVER_S = 2, 20
GATHER_S = 0.2
"""The least time between two reads, when viewers pour in."""
LEADERS = 5
"""The rows that an entrant at the table is sent, beside their own."""
NOT_FOUND = 4404

_game_id_reader = serializers.RegexField(r"^[a-z0-9]{1,32}\Z")


@dataclass
class Snapshot:
    tournament: Tournament
    shared: dict[str, Any]
    first_page: list[Row]
    rows: dict[int, Row]
    """By player, the viewers' too."""
    new_games: dict[int, dict[str, Any]]
    """By player, the records of running games that some socket has not been sent."""
    admitted: set[int] | None
    """For a private club's, its members."""

    @classmethod
    def load(cls, code: str, viewers: Collection[tuple[int, str]]) -> "Snapshot":
        """Each viewer is a player, and the game that their socket was last sent."""
        standings = Standings(tournament := find_tournament(code))
        first = standings.players_on(1)
        rows = standings.rows({*first, *(player for player, _dealt in viewers)})
        unsent = {
            rows[player]["game"]
            for player, dealt in viewers
            if is_at_the_table(rows.get(player)) and rows[player]["game"] != dealt
        }
        games = Game.objects.filter(pk__in=unsent).select_related("player")
        club = tournament.club if tournament.club and tournament.club.is_private else None
        return cls(
            tournament,
            shared_json(standings),
            in_order(rows, first),
            rows,
            {game.player_id: record_json(game, game.player) for game in games},
            set(club.memberships.values_list("player", flat=True)) if club else None,
        )


class Room:
    _open: ClassVar[dict[str, "Room"]] = {}

    def __init__(self, tournament: Tournament) -> None:
        self._code, self._topic = tournament.code, tournament.topic
        self._viewers: set[TournamentSocket] = set()
        self._wake = asyncio.Event()
        self._task = spawn(self._run())

    @classmethod
    def enter(cls, tournament: Tournament, viewer: "TournamentSocket") -> "Room":
        room = cls._open[tournament.code] = cls._open.get(tournament.code) or cls(tournament)
        room._viewers.add(viewer)
        room._wake.set()
        return room

    def leave(self, viewer: "TournamentSocket") -> None:
        self._viewers.remove(viewer)
        if not self._viewers:
            del self._open[self._code]
            self._task.cancel()

    def _hear(self, message: Message) -> None:
        self._wake.set()

    async def _run(self) -> None:
        try:
            await hub.subscribe(self._topic, self._hear)
            while True:
                self._wake.clear()
                wait_s: float = READ_EVERY_S
                with logging_failures(f"Sending tournament {self._code}"):
                    wait_s = await self._update()
                await asyncio.sleep(min(GATHER_S, wait_s))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), wait_s - GATHER_S)
        finally:
            await hub.unsubscribe(self._topic, self._hear)

    async def _update(self) -> float:
        """Returns how long to wait. Reading it when it is due starts a round on time."""
        viewers = list(self._viewers)
        players = [(viewer.player.pk, viewer.dealt) for viewer in viewers if viewer.player]
        try:
            snapshot = await in_thread(Snapshot.load, self._code, players)
        except NotFoundError:
            for viewer in viewers:
                await viewer.shut(NOT_FOUND)
            return READ_WHEN_OVER_S
        for viewer in viewers:  # The cards first, because their clocks are running.
            await viewer.deal(snapshot)
        texts = {
            at_table: json.dumps({**snapshot.shared, "standings": snapshot.first_page[:count]})
            for at_table, count in ((True, LEADERS), (False, None))
        }
        for viewer in viewers:
            await viewer.show(snapshot, texts)
        if snapshot.tournament.round:
            watchers, text = await in_thread(_read_the_play, snapshot.tournament, viewers)
            for viewer in watchers:
                await viewer.watch(text)
        if (due_at := snapshot.tournament.due_at) is None:
            return READ_WHEN_OVER_S
        return max(0.01, min(READ_EVERY_S, (due_at - timezone.now()).total_seconds()))


def _read_the_play(
    tournament: Tournament, viewers: list["TournamentSocket"]
) -> tuple[list["TournamentSocket"], str]:
    """The viewers who are not at the table, and the one message for them all."""
    playing = at_the_table(tournament, {v.signed_in_id for v in viewers if v.signed_in_id})
    if watchers := [viewer for viewer in viewers if viewer.signed_in_id not in playing]:
        return watchers, json.dumps({"type": "watching", "watching": watching_json(tournament)})
    return [], ""


class TournamentSocket(PlayerSocket):
    dealt = ""
    """The id of the game that it last sent."""
    _room: Room | None = None
    _game: Game | None = None
    """As this socket's last batch left it."""
    _shown: object = None
    _watched = ""

    def admit(self) -> Presence:
        code = self.scope["url_route"]["kwargs"]["code"]
        self._tournament = tournament = visible_tournament(code, self.player)
        arrival = presence.arrive(self.player, tournament.topic)
        entrants = tournament.entries.entered().values("player")
        if not (self.player and entrants.filter(player=self.player).exists()):
            spectators = presence.present_at(tournament.topic).exclude(user__in=entrants)
            if spectators.count() > MAX_SPECTATORS:
                presence.depart(arrival)
                detail = _("This tournament has its %(count)s live spectators.")
                raise ConflictError("gallery_full", detail % {"count": number_text(MAX_SPECTATORS)})
        return arrival

    async def opened(self) -> None:
        self._room = Room.enter(self._tournament, self)

    async def leave(self) -> None:
        if self._room:
            self._room.leave(self)
        await super().leave()

    async def deal(self, snapshot: Snapshot) -> None:
        record = snapshot.new_games.get(self.player.pk) if self.player else None
        if record and record["game"]["id"] != self.dealt:
            self.dealt = record["game"]["id"]
            await self.send_json({"type": "game", "record": record})

    async def show(self, snapshot: Snapshot, texts: dict[bool, str]) -> None:
        """Send the tournament if it is news to this viewer."""
        player, tournament = self.player.pk if self.player else 0, snapshot.tournament
        if snapshot.admitted is not None and player not in snapshot.admitted:
            return await self.shut(NOT_FOUND)
        entry = snapshot.rows.get(player)
        text = texts[is_at_the_table(entry)]
        if (
            shown := (text, entry, tournament.round_ends_at, tournament.wait_ends_at)
        ) != self._shown:
            self._shown = shown
            own = json.dumps({"type": "tournament", "entry": entry, **clocks_json(tournament)})
            await self.send_text(f'{own[:-1]}, "tournament": {text}}}')  # Serialised only once.
        return None

    async def watch(self, text: str) -> None:
        if text != self._watched:
            self._watched = text
            await self.send_text(text)

    async def handle(self, message: Message) -> None:
        if message.get("type") != "moves":
            return await super().handle(message)
        game_id = _game_id_reader.run_validation(message.get("game"))
        game = await in_thread(self._play, game_id, **batch_reader.run_validation(message))
        return await self.send_json({"type": "ack", "version": game.version, "status": game.status})

    def _play(self, game_id: str, *, version: int, moves: list[str]) -> Game:
        if self.player is None:
            raise ForbiddenError("not_entered", _("Join this tournament first."))
        known, self._game = self._game if self._game and self._game.pk == game_id else None, None
        self._game = play_moves(
            player_id=self.player.pk, game_id=game_id, version=version, moves=moves, known=known
        )
        return self._game


class TournamentOverlaySocket(TournamentSocket):
    is_overlay = True
