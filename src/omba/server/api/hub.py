"""The latest state of each table and event that a socket follows."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from typing import Generic, TypeVar

from omba.app.events.changes import Snapshot
from omba.app.events.service import Events
from omba.app.views import Encoder, View
from omba.tables.presence import Attendee, Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Table

T = TypeVar("T")
Versions = Callable[[Sequence[str]], Awaitable[dict[str, int]]]

CHECK_SECONDS = 5.0
"""How often topics are compared with the database, to find what no notice told of, such as `omba prune`."""
_EVENT_GAP = 0.1
"""Seconds between readings of an event. Changes meanwhile are published together."""

logger = logging.getLogger(__name__)


class Topic(Generic[T]):
    """Holds only the latest value, so a slow subscriber skips some and costs no more memory than a quick one."""

    def __init__(self) -> None:
        self.latest: T | None = None
        self.subscribers: list[asyncio.Event] = []

    def publish(self, value: T | None) -> None:
        """None says that it was deleted."""
        self.latest = value
        for changed in self.subscribers:
            changed.set()

    def current(self) -> T:
        if self.latest is None:
            raise RefusalError(Code.NO_TABLE, "It was deleted.")
        return self.latest


class Topics(dict[str, Topic[T]]):
    """By id. A topic lasts while it has a subscriber."""

    @contextlib.contextmanager
    def subscribed(self, key: str, changed: asyncio.Event) -> Iterator[Topic[T]]:
        topic = self.setdefault(key, Topic())
        topic.subscribers.append(changed)
        try:
            yield topic
        finally:
            topic.subscribers.remove(changed)
            if not topic.subscribers:
                del self[key]

    def latest(self, key: str) -> T | None:
        return self[key].latest if key in self else None

    def publish(self, key: str, value: T | None) -> None:
        if key in self:
            self[key].publish(value)


class Hub:
    """Subscribe to a topic first and read it then, so that no change can fall between the two."""

    def __init__(self, service: Events, presence: Presence, encoder: Encoder, versions: Versions) -> None:
        self.tables: Topics[Table] = Topics()
        self.events: Topics[Snapshot] = Topics()
        self.service = service
        self.presence = presence
        self._encoder = encoder
        self._stored_versions = versions
        self._unread: dict[str, list[asyncio.Future[None]]] = {}
        """The events to read again, each with those who wait for that."""
        self._with_new_presence: set[str] = set()
        self._dirty = asyncio.Event()
        service.tables.on_newer.append(self._publish_table)
        service.tables.on_forgotten += [encoder.forget, self._forget_tables]
        service.on_change.append(self._invalidate_event)
        presence.on_change.append(self._publish_presence)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(work()) for work in (self._keep_checking, self._keep_publishing_events)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def watched(self) -> list[str]:
        return list(self.tables)

    def is_behind(self, table_id: str, version: int) -> bool:
        table = self.tables.latest(table_id)
        return table.version < version if table else table_id in self.tables

    async def view(self, table: Table, token: str) -> View:
        return self._encoder.view(await self.service.shown_table(table, token))

    async def read_table(self, table_id: str) -> None:
        try:
            self._publish_table(await self.service.tables.get(table_id))
        except RefusalError as refusal:
            if refusal.code is not Code.NO_TABLE:
                raise
            self.tables.publish(table_id, None)

    async def read_event(self, event_id: str) -> None:
        """Waits for the next reading, which all of the event's subscribers share."""
        read: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._unread.setdefault(event_id, []).append(read)
        self._dirty.set()
        await read

    def _publish_table(self, table: Table) -> None:
        if self.is_behind(table.id, table.version):
            self.tables.publish(table.id, table)

    def _forget_tables(self, is_gone: Callable[[Table], bool]) -> None:
        for topic in self.tables.values():
            if topic.latest and is_gone(topic.latest):
                topic.publish(None)

    def _invalidate_event(self, event_id: str) -> None:
        if event_id in self.events:
            self._unread.setdefault(event_id, [])
            self._dirty.set()

    def _publish_presence(self, attendee: Attendee) -> None:
        if (table := self.tables.latest(attendee.table_id)) and table.seats_of(attendee.holder):
            self.tables.publish(table.id, table)
        for event_id, topic in self.events.items():
            if topic.latest and attendee.table_id in topic.latest.places:
                self._with_new_presence.add(event_id)
                self._dirty.set()

    async def _keep_publishing_events(self) -> None:
        while await self._dirty.wait():
            self._dirty.clear()
            unread, self._unread = self._unread, {}
            unchanged, self._with_new_presence = self._with_new_presence, set()
            for event_id in unchanged - unread.keys():
                if snapshot := self.events.latest(event_id):
                    self.events.publish(event_id, Snapshot(snapshot.event, self.presence))
            await asyncio.gather(*map(self._publish_event, unread, unread.values()))
            await asyncio.sleep(_EVENT_GAP)

    async def _publish_event(self, event_id: str, waiting: list[asyncio.Future[None]]) -> None:
        """While the database is away, only those who wait for this reading are refused."""
        code = None
        try:
            self.events.publish(event_id, Snapshot(await self.service.get(event_id), self.presence))
        except RefusalError as refusal:
            if (code := refusal.code) is Code.NO_TABLE:
                self.events.publish(event_id, None)
        except Exception:
            logger.exception("An event can't be read.")
            code = Code.BUSY
        for read in (it for it in waiting if not it.cancelled()):
            if code:
                read.set_exception(RefusalError(code, "The event can't be read."))
            else:
                read.set_result(None)

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            for event_id in self.events:
                self._invalidate_event(event_id)
            if followed := [table_id for table_id, topic in self.tables.items() if topic.latest]:
                with contextlib.suppress(RefusalError):
                    stored = await self._stored_versions(followed)
                    for table_id in followed:
                        if table_id not in stored or self.is_behind(table_id, stored[table_id]):
                            await self._catch_up(table_id)

    async def _catch_up(self, table_id: str) -> None:
        try:
            await self.read_table(table_id)
        except RefusalError:
            raise
        except Exception:
            logger.exception("A table that a socket follows can't be read.")
