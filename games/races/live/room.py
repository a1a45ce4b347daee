"""One race's sockets in this process, kept up to date from one snapshot."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import ClassVar, Protocol

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from common.background import spawn
from common.database import in_thread
from common.news import Message, switchboard
from games.races.live.marks import Mark, read_marks
from games.races.models import Race
from games.races.news import topic_of
from games.races.snapshots import Snapshot
from games.records.models import Game

logger = logging.getLogger(__name__)

COALESCE_S = 0.05
"""Rounds of messages are at least this far apart. News that comes between goes out as one."""
COALESCE_OFF_THE_CLOCK_S = 0.25
"""Before a start is set and after the end, each round is a read, and nobody is in a hurry."""
AUDIT_S = 2
"""News can be lost, so this often all rooms are compared with the database."""
NEWS_DUE_S = 0.5
"""What the database held this long ago, a room should have heard."""
REREAD_S = 300
"""For what no mark shows, such as a player's new name."""
RETRY_S = 1

_READ_FAILURES = (OperationalError, InterfaceError, Race.DoesNotExist)

# When every room needs reading at once, moves still find a thread.
_readers = asyncio.Semaphore(2)


class Viewer(Protocol):
    @property
    def player_id(self) -> int | None: ...

    async def show(self, snapshot: Snapshot, now: datetime) -> None: ...

    async def send_text(self, text: str) -> None: ...


class Room:
    _open: ClassVar[dict[str, "Room"]] = {}
    _auditor: ClassVar[asyncio.Task[None] | None] = None

    def __init__(self, code: str) -> None:
        self.code = code
        self._viewers: set[Viewer] = set()
        self._audiences: dict[bool, list[Viewer]] = {}
        """Those who have been shown the snapshot, by whether they may see boards."""
        self._snapshot: Snapshot | None = None
        self._games: dict[str, Game] = {}
        self._read_at = 0.0
        self._is_stale = True
        self._heard: dict[str, Message] = {}
        """The newest progress of each game, until the snapshot has it."""
        self._counts: dict[int, Message] = {}
        """What viewers were last sent of each entrant's progress."""
        self._wake = asyncio.Event()
        self._alarm: asyncio.TimerHandle | None = None
        self._task = spawn(self._run())

    @classmethod
    def enter(cls, code: str, viewer: Viewer) -> "Room":
        """The viewer is shown the race in a moment."""
        cls._auditor = cls._auditor or spawn(cls._audit_forever())
        room = cls._open[code] = cls._open.get(code) or cls(code)
        room._viewers.add(viewer)
        room._read_again()
        return room

    def leave(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        if not self._viewers:
            del self._open[self.code]
            self._task.cancel()

    @classmethod
    async def _audit_forever(cls) -> None:
        while True:
            await asyncio.sleep(AUDIT_S)
            try:
                with suppress(*_READ_FAILURES):
                    await cls._audit()
            except Exception:
                logger.exception("The rooms could not be audited")

    @classmethod
    async def _audit(cls) -> None:
        asked_at = time.monotonic()
        marks = await in_thread(read_marks, list(cls._open)) if cls._open else {}
        await asyncio.sleep(NEWS_DUE_S)
        for code, mark in marks.items():
            room = cls._open.get(code)
            if room and room._snapshot and room._read_at < asked_at:
                is_old = asked_at - room._read_at > REREAD_S
                if is_old or not Mark.of(room._snapshot).covers(mark):
                    room._read_again()

    def _read_again(self) -> None:
        self._is_stale = True
        self._wake.set()

    def _hear(self, news: Message) -> None:
        if news["type"] == "forward":
            viewers = [v for v in self._viewers if v.player_id not in news["except_ids"]]
            spawn(_send_to(viewers, news["message"]))
        elif news["type"] == "changed":
            self._read_again()
        elif news["progress"]["version"] > self._heard.get(news["game"], {}).get("version", 0):
            self._heard[news["game"]] = news["progress"]
            self._is_stale |= news["progress"]["time_ms"] is not None  # A win changes more.
            self._wake.set()

    async def _run(self) -> None:
        try:
            # Before the first read, so that no change can fall between the two.
            await switchboard.subscribe(topic_of(self.code), self._hear)
            next_round_at = 0.0
            while await self._wake.wait():
                if (early_s := next_round_at - time.monotonic()) > 0:
                    await asyncio.sleep(early_s)
                self._wake.clear()
                pause_s = self._pause_s() if await self._try_update() else RETRY_S
                next_round_at = time.monotonic() + pause_s
        finally:
            self._set_alarm(None)
            await switchboard.unsubscribe(topic_of(self.code), self._hear)

    def _pause_s(self) -> float:
        race = self._snapshot.race if self._snapshot else None
        is_under_way = race and race.starts_at and not race.is_over
        return COALESCE_S if is_under_way else COALESCE_OFF_THE_CLOCK_S

    async def _try_update(self) -> bool:
        try:
            with suppress(*_READ_FAILURES):
                await self._update()
                return True
        except Exception:
            logger.exception("Race %s could not be sent", self.code)
        self._read_again()
        return False

    async def _update(self) -> None:
        """Progress goes first, because a read can take a while."""
        if snapshot := self._snapshot:
            await self._send_progress(snapshot)
        if snapshot is None or self._is_stale or self._time_has_changed(snapshot):
            snapshot = await self._read_and_show()
            await self._send_progress(snapshot)
        self._set_alarm(self._seconds_to_next_event(snapshot, timezone.now()))

    async def _read_and_show(self) -> Snapshot:
        async with _readers:
            self._is_stale, self._read_at = False, time.monotonic()
            viewers = tuple(self._viewers)
            self._snapshot = snapshot = await in_thread(Snapshot.load, self.code)
        self._shown_at = now = timezone.now()
        self._games = {e.game.pk: e.game for e in snapshot.entrants if e.game}
        self._recount(snapshot, now)
        self._audiences = {}
        for viewer in viewers:
            boards = snapshot.shows_boards(viewer.player_id, now)
            self._audiences.setdefault(boards, []).append(viewer)
            await viewer.show(snapshot, now)
        return snapshot

    def _recount(self, snapshot: Snapshot, now: datetime) -> None:
        """The versions stay as they were sent, so a move that only a read found is progress too."""
        sent = self._counts
        self._counts = {
            e.pk: snapshot.progress_json(e, now, board=False) for e in snapshot.entrants
        }
        for pk in sent.keys() & self._counts.keys():
            self._counts[pk]["version"] = sent[pk]["version"]

    def _time_has_changed(self, snapshot: Snapshot) -> bool:
        """Whether time alone has changed more than progress: a start, or a pacer's win."""

        def milestones(moment: datetime) -> list[object]:
            wins = (t.at(snapshot.clock_ms(moment)).time_ms for t in snapshot.tracks.values())
            return [snapshot.has_begun(moment), *wins]

        return milestones(self._shown_at) != milestones(timezone.now())

    def _apply_progress(self) -> None:
        heard, self._heard = self._heard, {}
        for game_id, news in heard.items():
            if (game := self._games.get(game_id)) and news["version"] > game.version:
                for field in ("version", "home", "moves", "position"):
                    setattr(game, field, news[field])

    async def _send_progress(self, snapshot: Snapshot) -> None:
        """Everyone's counts, with the boards that changed for those who may see them."""
        self._apply_progress()
        now = timezone.now()
        moved = [
            entrant
            for entrant in snapshot.entrants
            if (entrant.game or snapshot.progress(entrant, now)).version
            != self._counts[entrant.pk]["version"]
        ]
        if not moved:
            return
        self._counts |= {e.pk: snapshot.progress_json(e, now, board=False) for e in moved}
        for boards, audience in self._audiences.items():
            shown = {e.pk: snapshot.progress_json(e, now, board=True) for e in moved if boards}
            entrants = list((self._counts | shown).values())
            await _send_to(audience, {"type": "progress", "entrants": entrants})

    def _seconds_to_next_event(self, snapshot: Snapshot, now: datetime) -> float | None:
        """Until the start, or a pacer's next move."""
        if snapshot.race.starts_at is None or snapshot.race.is_over:
            return None
        if not snapshot.has_begun(self._shown_at):
            return (snapshot.race.starts_at - now).total_seconds()
        if not snapshot.tracks:
            return None
        # Looking a little back, in case a pacer won while this round was being sent.
        clock_ms = snapshot.clock_ms(now)
        changes = (track.next_change_after(clock_ms - 100) for track in snapshot.tracks.values())
        return min(((ms - clock_ms) / 1000 for ms in changes if ms is not None), default=None)

    def _set_alarm(self, after_s: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        loop = asyncio.get_running_loop()
        self._alarm = None if after_s is None else loop.call_later(after_s, self._wake.set)


async def _send_to(viewers: Iterable[Viewer], message: Message) -> None:
    text = json.dumps(message)
    for viewer in viewers:
        await viewer.send_text(text)
