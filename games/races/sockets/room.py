"""One race's sockets in this process, all kept up to date from one snapshot.

A move, a win, a racer getting ready and a socket opening or closing each come as a broadcast that
says what changed, and the room applies it to its snapshot. Any other change has it read the race.
"""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import datetime
from heapq import nsmallest
from typing import Any, ClassVar, Protocol

from django.db.models import Sum
from django.utils import timezone

from accounts.models import Presence
from common.background import spawn
from common.broadcasts import Message, hub
from common.database import in_thread
from common.outages import logging_failures
from games.races.models import Race
from games.races.models.races import topic_of
from games.races.snapshots import Boards, Snapshot

GATHER_S = 0.05
"""Rounds of messages are at least this far apart. What comes between goes out as one."""
GATHER_PRESENCE_S = 1
"""Who is connected is less urgent, and after a race everyone leaves at once."""
DELAYED_S = 0.5
"""While someone watches delayed boards, this often the room moves them on."""
AUDIT_S = 2
"""A broadcast can be lost, so this often some rooms are compared with the database."""
ROOMS_AN_AUDIT = 25
"""They take turns. While Redis is away, and once more when it is back, all are compared."""
IN_FLIGHT_S = 0.5
"""What the database held this long ago, a room should have heard."""
REREAD_S = 300
"""For what no audit shows, such as a player's new name."""
RETRY_S = 1

# When every room needs reading at once, moves still find a thread.
_readers = asyncio.Semaphore(2)


class Viewer(Protocol):
    @property
    def player_id(self) -> int | None: ...

    def boards_in(self, snapshot: Snapshot, now: datetime) -> Boards: ...

    def is_ahead_of(self, snapshot: Snapshot) -> bool: ...

    async def show(self, snapshot: Snapshot, race: Message) -> None: ...

    async def send_text(self, text: str) -> None: ...


class Room:
    _open: ClassVar[dict[str, "Room"]] = {}
    _auditor: ClassVar[asyncio.Task[None] | None] = None

    def __init__(self, code: str) -> None:
        self.code = code
        self.snapshot: Snapshot | None = None
        self._viewers: dict[Viewer, Boards | None] = {}
        """What each sees. None until it has been shown the race."""
        self._newcomers: list[Viewer] = []
        self._inbox: list[Message] = []
        self._read_at = self._audited_at = self._delayed_at = 0.0
        self._shown_at = timezone.now()
        self._sent: dict[int, int] = {}
        """The version at which each entrant's progress was last sent."""
        self._wake = asyncio.Event()
        self._alarm: asyncio.TimerHandle | None = None
        self._task = spawn(self._run())

    @classmethod
    def enter(cls, code: str, viewer: Viewer, arrival: Message) -> "Room":
        """The viewer is shown the race in a moment."""
        cls._auditor = cls._auditor or spawn(cls._audit_forever())
        room = cls._open[code] = cls._open.get(code) or cls(code)
        room._viewers[viewer] = None
        room._newcomers.append(viewer)
        room._hear(arrival)
        return room

    @classmethod
    def snapshot_of(cls, race: Race, change: Message | None = None) -> Snapshot:
        """For a request's thread: a copy of a lobby's room if that is current, or else a read.

        `change` is the request's own broadcast, which the room may not have heard yet.
        """
        room = cls._open.get(race.code)
        if room and (held := room.snapshot) and race.starts_at is None:
            snapshot = replace(held, race=copy(held.race), present=dict(held.present))
            snapshot.entrants = [copy(entrant) for entrant in held.entrants]
            if change:
                snapshot.apply(change)
            if snapshot.race.version == race.version and not snapshot.is_stale:
                return replace(snapshot, race=race)
        return Snapshot.of(race)

    def leave(self, viewer: Viewer) -> None:
        del self._viewers[viewer]
        if not self._viewers:
            del self._open[self.code]
            self._task.cancel()

    def _hear(self, message: Message) -> None:
        if message["type"] == "forward":
            viewers = [v for v in self._viewers if v.player_id not in message["except_ids"]]
            spawn(_send_to(viewers, message["message"]))
        elif message["type"] in ("arrived", "departed") and not self._newcomers:
            if not self._inbox:
                asyncio.get_running_loop().call_later(GATHER_PRESENCE_S, self._wake.set)
            self._inbox.append(message)
        else:
            self._inbox.append(message)
            self._wake.set()

    async def _run(self) -> None:
        try:
            # Before the first read, so that no change can fall between the two.
            await hub.subscribe(topic_of(self.code), self._hear)
            next_round_at = 0.0
            while await self._wake.wait():
                if (early_s := next_round_at - time.monotonic()) > 0:
                    await asyncio.sleep(early_s)
                self._wake.clear()
                next_round_at = time.monotonic() + RETRY_S
                with logging_failures(f"Sending race {self.code}"), suppress(Race.DoesNotExist):
                    await self._update()
                    next_round_at = time.monotonic() + GATHER_S
                    continue
                self._hear({"type": "changed"})  # The round failed, so the next starts afresh.
        finally:
            self._set_alarm(None)
            await hub.unsubscribe(topic_of(self.code), self._hear)

    async def _update(self) -> None:
        messages, newcomers, self._inbox, self._newcomers = self._inbox, self._newcomers, [], []
        if snapshot := self.snapshot:
            for message in messages:
                snapshot.apply(message)
            snapshot.is_stale |= any(viewer.is_ahead_of(snapshot) for viewer in newcomers)
            await self._send_progress(snapshot)  # First, because a read can take a while.
        if snapshot is None or snapshot.is_stale:
            async with _readers:
                self._read_at = time.monotonic()
                delayed = snapshot.delayed if snapshot else {}
                self.snapshot = snapshot = await in_thread(Snapshot.load, self.code)
                snapshot.delayed = delayed
        now = timezone.now()
        is_broadcast = bool(snapshot.race.broadcast_delay_s) and any(
            viewer.boards_in(snapshot, now) is Boards.DELAYED for viewer in self._viewers
        )
        if is_broadcast and time.monotonic() - self._delayed_at > DELAYED_S / 2:
            await self._send_delayed_boards(snapshot, now)
        has_time_passed = snapshot.milestones(now) != snapshot.milestones(self._shown_at)
        if newcomers or has_time_passed or not snapshot.is_shown:
            await self._show(snapshot, now)
            await self._send_progress(snapshot)
        after_s = snapshot.seconds_to_next_event(now)
        self._set_alarm(min(after_s or DELAYED_S, DELAYED_S) if is_broadcast else after_s)

    async def _show(self, snapshot: Snapshot, now: datetime) -> None:
        snapshot.is_shown, self._shown_at = True, now
        shared: dict[Boards, Message] = {}
        # One who came during the read may be ahead of it, and waits for the next round.
        for viewer in [viewer for viewer in self._viewers if viewer not in self._newcomers]:
            boards = viewer.boards_in(snapshot, now)
            shared[boards] = shared.get(boards) or snapshot.shared_json(now, boards=boards)
            if viewer in self._viewers:
                self._viewers[viewer] = boards
                await viewer.show(
                    snapshot, shared[boards] | snapshot.own_json(viewer.player_id, now)
                )

    async def _send_progress(self, snapshot: Snapshot) -> None:
        """Everyone's counts, with the boards that changed for those who may see them."""
        now, sent = timezone.now(), self._sent
        self._sent = {e.pk: snapshot.progress(e, now).version for e in snapshot.entrants}
        if moved := {pk for pk, version in self._sent.items() if sent.get(pk, version) != version}:
            for boards in set(self._viewers.values()) - {None}:
                entrants = [
                    snapshot.progress_json(e, now, board=boards is Boards.LIVE and e.pk in moved)
                    for e in snapshot.entrants
                ]
                await _send_to(self._seeing(boards), {"type": "progress", "entrants": entrants})

    async def _send_delayed_boards(self, snapshot: Snapshot, now: datetime) -> None:
        self._delayed_at, sent = time.monotonic(), snapshot.delayed
        snapshot.delayed = await in_thread(snapshot.delayed_boards, now)
        entrants = [
            {"username": username, "board": board}
            for username, board in snapshot.delayed.items()
            if board != sent.get(username)
        ]
        if entrants:
            await _send_to(self._seeing(Boards.DELAYED), {"type": "boards", "entrants": entrants})

    def _seeing(self, boards: Boards | None) -> list[Viewer]:
        return [viewer for viewer, sees in self._viewers.items() if sees is boards]

    def _set_alarm(self, after_s: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        loop = asyncio.get_running_loop()
        self._alarm = None if after_s is None else loop.call_later(after_s, self._wake.set)

    @classmethod
    async def _audit_forever(cls) -> None:
        while True:
            last_at = time.monotonic() - AUDIT_S - IN_FLIGHT_S
            await asyncio.sleep(AUDIT_S)
            count = len(cls._open) if hub.connected_since > last_at else ROOMS_AN_AUDIT
            if rooms := nsmallest(count, cls._open.values(), key=lambda room: room._audited_at):
                with logging_failures("The audit of rooms"):
                    await cls._audit({room.code: room for room in rooms})

    @classmethod
    async def _audit(cls, rooms: dict[str, "Room"]) -> None:
        asked_at, then = time.monotonic(), timezone.now()
        stored, present = await in_thread(_read_figures, rooms)
        await asyncio.sleep(IN_FLIGHT_S)
        for code, room in rooms.items():
            room._audited_at = asked_at
            if (
                (snapshot := room.snapshot)
                and room._shown_at < then
                and code in stored
                and not room._inbox
            ):
                is_old = asked_at - room._read_at > REREAD_S
                has_missed_sockets = snapshot.present.keys() != present[topic_of(code)]
                if is_old or has_missed_sockets or snapshot.is_behind(*stored[code]):
                    room._hear({"type": "changed"})


def _read_figures(codes: Collection[str]) -> tuple[dict[str, list[Any]], dict[str, set[int]]]:
    """For each race what `Snapshot.is_behind` takes, and for each topic its presences."""
    present = defaultdict(set)
    sockets = Presence.objects.live().filter(place__in=map(topic_of, codes))
    for topic, pk in sockets.values_list("place", "pk"):
        present[topic].add(pk)
    races = Race.objects.filter(code__in=codes).values_list("code", "version", "starts_at")
    totals = races.annotate(commands=Sum("entrants__game__version", default=0))
    return {code: figures for code, *figures in totals}, present


async def _send_to(viewers: Iterable[Viewer], message: Message) -> None:
    text = json.dumps(message)
    for viewer in viewers:
        await viewer.send_text(text)
