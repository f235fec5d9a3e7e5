"""Keeping up with the other processes on a shared database: what they store, and who is present there."""

import asyncio
import contextlib
import itertools
import logging
import time
import zlib
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Protocol

from omba.storage.notifications import ATTENDEES_IN_A_NOTICE, Notice, read_notice
from omba.storage.store import SqlStore
from omba.tables.presence import Attendee, Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.service import Tables

ROLL_CALL_SECONDS = 2.0
"""How often a process confirms who is present. After three missed in a row, its players count as absent."""

_READS_AT_ONCE = 16
_RETRY_SECONDS = 0.2
_OWN_NOTICE_DELAY = 0.5

logger = logging.getLogger(__name__)


class Watchers(Protocol):
    """The watchers of this process."""

    def watched(self) -> list[str]: ...

    def is_behind(self, table_id: str, version: int) -> bool: ...


class Cluster:
    def __init__(self, store: SqlStore, tables: Tables, presence: Presence, audience: Watchers) -> None:
        self.on_event: list[Callable[[str], None]] = []
        """Hear the id of each event that has changed."""
        self.on_deleted: list[Callable[[str], None]] = []
        self._store = store
        self._change_reader = _ChangeReader(tables, audience)
        self._presence_sync = _PresenceSync(store, presence)
        self._stored_here: deque[tuple[str, int]] = deque()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        soon = asyncio.get_running_loop().call_soon_threadsafe

        def sort(text: str) -> None:
            """On the listener's thread. Our own notices, one for each action, are not worth waking the loop."""
            if (notice := read_notice(text)) and notice.sender != self._store.name:
                soon(self._hear, notice)
            elif notice and notice.stored:
                self._stored_here.append(notice.stored)

        tasks = [
            asyncio.create_task(work())
            for work in (self._change_reader.follow, self._presence_sync.keep, self._hear_our_own)
        ]
        try:
            with self._store.listening(lambda: soon(self._catch_up), sort):
                yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self._presence_sync.send()

    def _catch_up(self) -> None:
        self._change_reader.mark_all_dirty()
        self._presence_sync.ask()

    def _hear(self, notice: Notice) -> None:
        if notice.event:
            for listener in self.on_event:
                listener(notice.event)
        if notice.deleted:
            for listener in self.on_deleted:
                listener(notice.deleted)
        self._presence_sync.hear(notice)
        if notice.stored:
            self._change_reader.hear(*notice.stored)

    async def _hear_our_own(self) -> None:
        """Our watchers have these tables by then, unless the answer to a commit was lost."""
        while True:
            count = len(self._stored_here)
            await asyncio.sleep(_OWN_NOTICE_DELAY)
            for _ in range(count):
                self._change_reader.hear(*self._stored_here.popleft())


class _ChangeReader:
    """Reads the watched tables that may have changed. Reading one is what broadcasts it."""

    def __init__(self, tables: Tables, audience: Watchers) -> None:
        self._tables = tables
        self._audience = audience
        self._dirty: dict[str, None] = {}
        self._waking = asyncio.Event()

    def hear(self, table_id: str, version: int) -> None:
        if self._audience.is_behind(table_id, version):
            self._mark_dirty(table_id)

    def mark_all_dirty(self) -> None:
        for table_id in self._audience.watched():
            self._mark_dirty(table_id)

    async def follow(self) -> None:
        while await self._waking.wait():
            self._waking.clear()
            while batch := list(itertools.islice(self._dirty, _READS_AT_ONCE)):
                await asyncio.gather(*map(self._read, batch))

    def _mark_dirty(self, table_id: str) -> None:
        self._dirty[table_id] = None
        self._waking.set()

    async def _read(self, table_id: str) -> None:
        del self._dirty[table_id]
        try:
            await self._tables.get(table_id)
        except RefusalError as refusal:
            if refusal.code is Code.BUSY:
                self._mark_dirty(table_id)
                await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            logger.exception("A table that another process stored can't be read.")


class _PresenceSync:
    """Changes are told at once, and a checksum of the whole is repeated. Whoever has missed something asks for all."""

    def __init__(self, store: SqlStore, presence: Presence) -> None:
        self._store = store
        self._presence = presence
        self._heard_at: dict[str, dict[Attendee, float]] = {}
        self._untold: set[Attendee] = set()
        self._asking = False
        self._waking = asyncio.Event()
        presence.on_change_here.append(self._tell)

    def ask(self) -> None:
        self._asking = True
        self._waking.set()

    def hear(self, notice: Notice) -> None:
        now, theirs = time.monotonic(), self._heard_at.setdefault(notice.sender, {})
        for attendee in notice.present:
            if attendee not in theirs:
                self._presence.count_sockets(attendee, +1)
            theirs[attendee] = now
        self._forget(theirs, notice.gone)
        if notice.checksum is not None:
            if notice.checksum == _checksum(theirs):
                theirs.update(dict.fromkeys(theirs, now))
            else:
                self.ask()
        if notice.asks_who_is_present:
            self._tell(*self._presence.here)

    async def keep(self) -> None:
        while True:
            next_call = time.monotonic() + ROLL_CALL_SECONDS
            with contextlib.suppress(TimeoutError):
                while (wait := next_call - time.monotonic()) > 0:
                    async with asyncio.timeout(wait):
                        await self._waking.wait()
                    await self.send()
            await self.send(Notice(sender=self._store.name, checksum=_checksum(self._presence.here)))
            too_old = time.monotonic() - 3 * ROLL_CALL_SECONDS
            for theirs in self._heard_at.values():
                self._forget(theirs, [attendee for attendee, heard_at in theirs.items() if heard_at < too_old])
            self._heard_at = {sender: theirs for sender, theirs in self._heard_at.items() if theirs}

    async def send(self, *last: Notice) -> None:
        self._waking.clear()
        untold, here, sender = list(self._untold), self._presence.here, self._store.name
        notices = [Notice(sender=sender, asks_who_is_present=True)] if self._asking else []
        self._untold, self._asking = set(), False
        for first in range(0, len(untold), ATTENDEES_IN_A_NOTICE):
            some = untold[first : first + ATTENDEES_IN_A_NOTICE]
            present, gone = tuple(it for it in some if it in here), tuple(it for it in some if it not in here)
            notices.append(Notice(sender=sender, present=present, gone=gone))
        if notices or last:
            with contextlib.suppress(RefusalError):
                await self._store.notify([*notices, *last])

    def _tell(self, *attendees: Attendee) -> None:
        self._untold.update(attendees)
        self._waking.set()

    def _forget(self, theirs: dict[Attendee, float], attendees: Iterable[Attendee]) -> None:
        for attendee in attendees:
            if theirs.pop(attendee, None) is not None:
                self._presence.count_sockets(attendee, -1)


def _checksum(attendees: Iterable[Attendee]) -> int:
    return sum(zlib.crc32("".join(attendee).encode()) for attendee in attendees)
