"""One race's sockets in this process, kept up to date from one snapshot."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from datetime import datetime
from typing import ClassVar, Protocol

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from common.background import spawn
from common.database import in_thread
from common.news import Message, switchboard
from games.races.models import Race
from games.races.news import topic_of
from games.races.snapshots import Snapshot

logger = logging.getLogger(__name__)

COALESCE_S = 0.05
"""After each round of messages, news gathers for this long and goes out as one."""
RESYNC_S = 15
"""News can be lost, so the race is read again this often regardless."""
RETRY_S = 1


class Viewer(Protocol):
    @property
    def player_id(self) -> int | None: ...

    async def show(self, snapshot: Snapshot, now: datetime) -> None: ...

    async def send_text(self, text: str) -> None: ...


class Room:
    _open: ClassVar[dict[str, "Room"]] = {}

    def __init__(self, code: str) -> None:
        self.code = code
        self._viewers: set[Viewer] = set()
        self._snapshot: Snapshot | None = None
        self._read_at = 0.0
        self._is_stale = True
        self._progress: dict[str, Message] = {}
        self._versions_sent: dict[int, int] = {}
        self._wake = asyncio.Event()
        self._task = spawn(self._run())

    @classmethod
    def enter(cls, code: str, viewer: Viewer) -> "Room":
        """The viewer is shown the race in a moment."""
        room = cls._open[code] = cls._open.get(code) or cls(code)
        room._viewers.add(viewer)
        room._hear({"type": "changed"})
        return room

    def leave(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        if not self._viewers:
            del self._open[self.code]
            self._task.cancel()

    def _hear(self, news: Message) -> None:
        if news["type"] == "forward":
            viewers = [v for v in self._viewers if v.player_id not in news["except_ids"]]
            spawn(_send_to(viewers, news["message"]))
            return
        if news["type"] == "changed":
            self._is_stale = True
        elif news["progress"]["version"] > self._progress.get(news["game"], {}).get("version", 0):
            self._progress[news["game"]] = news["progress"]
        self._wake.set()

    async def _run(self) -> None:
        try:
            # Before the first read, so that no change can fall between the two.
            await switchboard.subscribe(topic_of(self.code), self._hear)
            while True:
                await asyncio.sleep(COALESCE_S if await self._try_update() else RETRY_S)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._seconds_to_next_event()):
                        await self._wake.wait()
        finally:
            await switchboard.unsubscribe(topic_of(self.code), self._hear)

    async def _try_update(self) -> bool:
        self._wake.clear()
        try:
            await self._update()
        except (OperationalError, InterfaceError, Race.DoesNotExist) as error:
            logger.warning("Race %s could not be read: %s", self.code, error)
        except Exception:
            logger.exception("Race %s could not be sent", self.code)
        else:
            return True
        self._hear({"type": "changed"})
        return False

    async def _update(self) -> None:
        viewers = tuple(self._viewers)
        if self._snapshot is None or self._is_stale or self._needs_reading(self._snapshot):
            self._is_stale, self._read_at = False, time.monotonic()
            self._snapshot = await in_thread(Snapshot.load, self.code)
            self._shown_at = now = timezone.now()
            self._apply_progress(self._snapshot)
            for viewer in viewers:
                await viewer.show(self._snapshot, now)
        self._apply_progress(self._snapshot)
        await self._send_progress(self._snapshot, viewers)

    def _needs_reading(self, snapshot: Snapshot) -> bool:
        """Whether time alone has changed more than progress: a start, or a pacer's win."""

        def milestones(moment: datetime) -> list[object]:
            times = (snapshot.progress(entrant, moment).time_ms for entrant in snapshot.entrants)
            return [snapshot.has_begun(moment), *times]

        overdue = time.monotonic() - self._read_at >= RESYNC_S
        return overdue or milestones(self._shown_at) != milestones(timezone.now())

    def _apply_progress(self, snapshot: Snapshot) -> None:
        """A win is left to the read that its "changed" news brings, so no game is half won."""
        for game in (entrant.game for entrant in snapshot.entrants):
            news = self._progress.get(game.pk) if game else None
            if game and news and news["version"] > game.version and news["time_ms"] is None:
                for field in ("version", "home", "moves", "position"):
                    setattr(game, field, news[field])

    async def _send_progress(self, snapshot: Snapshot, viewers: tuple[Viewer, ...]) -> None:
        """Everyone's counts, with the boards that changed for those who may see them."""
        now = timezone.now()
        versions = {e.pk: snapshot.progress(e, now).version for e in snapshot.entrants}
        sent, self._versions_sent = self._versions_sent, versions
        moved = {pk for pk, version in versions.items() if version != sent.get(pk, version)}
        if not moved:
            return
        for boards in (False, True):
            if audience := [
                v for v in viewers if snapshot.shows_boards(v.player_id, now) == boards
            ]:
                entrants = [
                    snapshot.progress_json(entrant, now, board=boards and entrant.pk in moved)
                    for entrant in snapshot.entrants
                ]
                await _send_to(audience, {"type": "progress", "entrants": entrants})

    def _seconds_to_next_event(self) -> float:
        waits = [RESYNC_S - (time.monotonic() - self._read_at)]
        snapshot, now = self._snapshot, timezone.now()
        if snapshot and snapshot.race.starts_at and not snapshot.race.is_over:
            if not snapshot.has_begun(self._shown_at):
                waits.append((snapshot.race.starts_at - now).total_seconds())
            else:
                clock_ms = snapshot.clock_ms(now)
                changes = (t.next_change_after(clock_ms - 100) for t in snapshot.tracks.values())
                waits += [(ms - clock_ms) / 1000 for ms in changes if ms is not None]
        return max(0, min(waits))


async def _send_to(viewers: list[Viewer], message: Message) -> None:
    text = json.dumps(message)
    for viewer in viewers:
        await viewer.send_text(text)
