"""Database work, off the event loop. Each piece is one hop to a thread, and is committed before it returns."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from omba.storage.database import cause_of
from omba.storage.sqlite import BUSY_SECONDS, ServedFile, damaged, empty_log, is_damage, rebuild
from omba.tables.refusals import Code, RefusalError

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[sa.Connection], T]
Bulk = Callable[[sa.Connection, list[Item]], list[T]]
"""Does the same work for several items, and gives a result for each. On PostgreSQL it must be one statement."""

_READERS = 4
WRITES_WAITING = 2000
REMOTE_PATIENCE = 5.0
"""Seconds after which a database on the network that has given no answer counts as away."""
_GATHERING_SECONDS = 0.008
"""A commit costs as much as an action. A shared commit means high load, so the next one waits for more writes."""
_SECONDS_BETWEEN_WARNINGS = 60
_SECONDS_BETWEEN_ERASINGS = 5.0
_AWAY = "The database is locked, full or away. Try again in a moment."
_LOST = "The database is damaged or gone. The server's log says what to do."

logger = logging.getLogger(__name__)


class _Write(NamedTuple):
    row: str
    bulk: Bulk[Any, Any]
    item: object
    outcome: asyncio.Future[Any]


class Transactions:
    """Writes that wait together share one commit, so the busier the server, the less each of them costs."""

    def __init__(self, engine: sa.Engine, file: ServedFile | None = None) -> None:
        self.write_failed = False
        """Whether the last commit failed."""
        self._file = file
        self._damage: str | None = None
        self._engine = self._by_statement = engine
        self._is_remote = engine.dialect.name != "sqlite"
        if self._is_remote:
            # A read or a bulk is one statement, and a transaction would add two round trips to it.
            self._by_statement = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(_READERS, "omba-read")
        self._writer = ThreadPoolExecutor(1, "omba-write")
        self._waiting: deque[_Write] = deque()
        self._writer_is_called = False
        self._quiet_until = time.monotonic()
        self._has_warned = self._is_rebuild_due = False
        self._erasing: asyncio.Task[None] | None = None
        self._last_answer = _AWAY

    def close(self) -> None:
        if self._erasing:
            self._erasing.cancel()
        self._readers.shutdown()
        self._writer.shutdown()
        if self._file:
            self._file.prepare_to_close()
        self._engine.dispose()
        if self._file:
            self._file.close()

    def require_undamaged(self) -> None:
        """Tables on undamaged pages can still be played, but the operator must be told of the damage."""
        if self._damage:
            raise self._failed(self._damage, _LOST)

    async def read(self, work: Work[T]) -> T:
        deadline = time.monotonic() + BUSY_SECONDS
        return await self._outcome(
            asyncio.get_running_loop().run_in_executor(self._readers, self._read, work, deadline)
        )

    async def write(self, work: Work[T], row: str = "") -> T:
        """Name the `row` that it updates. Every process locks rows in the same order, so that none can deadlock."""
        return await self.write_in_bulk(_one_by_one, work, row)

    async def write_alone(self, work: Work[T]) -> T:
        """For work that locks several rows, which must share no commit if it is to keep to their order."""
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        self._writer.submit(self._commit, loop, [_Write("", _one_by_one, work, outcome)])
        return await self._outcome(outcome)

    async def write_in_bulk(self, bulk: Bulk[Item, T], item: Item, row: str) -> T:
        """Items that wait together for the same `bulk` reach it together, in the order of their rows."""
        if len(self._waiting) >= WRITES_WAITING:
            raise _overloaded()
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        self._waiting.append(_Write(row, bulk, item, outcome))
        if not self._writer_is_called:
            self._writer_is_called = True
            # All the requests that came in together get here before the writer starts.
            loop.call_soon(self._writer.submit, self._write_waiting, loop)
        return await self._outcome(outcome)

    async def erase_deleted(self) -> None:
        """Leave nothing of deleted rows in an SQLite file or its log. If that must wait, it goes on afterwards."""

        async def try_to_erase(is_new: bool = False) -> bool:
            return await asyncio.get_running_loop().run_in_executor(self._writer, self._erase, is_new)

        async def keep_trying() -> None:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_ERASINGS)
                if await try_to_erase():
                    return

        if not await try_to_erase(is_new=True) and (self._erasing is None or self._erasing.done()):
            logger.warning("Deleted names can't be erased yet: the database is in use or full. Omba keeps trying.")
            self._erasing = asyncio.create_task(keep_trying())

    def _erase(self, is_new: bool) -> bool:
        self._is_rebuild_due |= is_new
        if not self._file:
            return True
        try:
            self._require_file()
            if self._is_rebuild_due:
                rebuild(self._file.path)
                self._is_rebuild_due = False
            return empty_log(self._file.path)
        except (sqlite3.Error, RefusalError):
            return False

    async def _outcome(self, outcome: asyncio.Future[T]) -> T:
        if not self._is_remote:
            return await outcome
        try:
            async with asyncio.timeout(REMOTE_PATIENCE):
                return await outcome
        except TimeoutError as error:
            raise self._failed(f"no answer in {REMOTE_PATIENCE:g} s") from error

    def _read(self, work: Work[T], deadline: float) -> T:
        if time.monotonic() > deadline:
            raise _overloaded()
        with self._transaction(self._by_statement) as connection:
            return work(connection)

    def _write_waiting(self, loop: asyncio.AbstractEventLoop) -> None:
        self._writer_is_called = False
        taken = (self._waiting.popleft() for _ in range(len(self._waiting)))
        batch = sorted((write for write in taken if not write.outcome.cancelled()), key=attrgetter("row"))
        if batch:
            self._commit(loop, batch)
        if len(batch) > 1:
            time.sleep(_GATHERING_SECONDS)

    def _commit(self, loop: asyncio.AbstractEventLoop, batch: list[_Write]) -> None:
        is_all_bulk = all(write.bulk is not _one_by_one for write in batch)
        try:
            with self._transaction(self._by_statement if is_all_bulk else self._engine) as connection:
                results = [
                    result
                    for bulk, writes in groupby(batch, attrgetter("bulk"))
                    for result in bulk(connection, [write.item for write in writes])
                ]
        except Exception as error:  # noqa: BLE001 - it is raised again in each caller.
            self.write_failed = True
            loop.call_soon_threadsafe(_settle, batch, asyncio.Future.set_exception, [error] * len(batch))
        else:
            self.write_failed = False
            if self._has_warned and not self._damage:
                self._has_warned = False
                logger.warning("The database is storing games again.")
            loop.call_soon_threadsafe(_settle, batch, asyncio.Future.set_result, results)

    @contextmanager
    def _transaction(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        self._require_file()
        try:
            with engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            if self._file and is_damage(error.orig):
                self._damage = f"{self._file.path} {damaged(self._file.path, cause_of(error))} Stop Omba first."
                raise self._failed(self._damage, _LOST) from error
            raise self._failed(cause_of(error)) from error
        self._require_file()  # A write is not acknowledged if the file was deleted meanwhile.

    def _require_file(self) -> None:
        if self._file and (loss := self._file.loss()):
            raise self._failed(loss, _LOST)

    def _failed(self, cause: str, answer: str = _AWAY) -> RefusalError:
        if time.monotonic() >= self._quiet_until or answer != self._last_answer:
            self._last_answer = answer
            self._quiet_until, self._has_warned = time.monotonic() + _SECONDS_BETWEEN_WARNINGS, True
            logger.warning("The database failed, and games wait until it is back: %s", cause)
        return RefusalError(Code.BUSY, answer)


def _one_by_one(connection: sa.Connection, works: list[Work[T]]) -> list[T]:
    return [work(connection) for work in works]


def _settle(batch: list[_Write], give: Callable[[asyncio.Future[Any], Any], None], values: list[Any]) -> None:
    """Waking the event loop is slow, so all of a batch's futures are resolved in one call."""
    for write, value in zip(batch, values, strict=True):
        if not write.outcome.cancelled():
            give(write.outcome, value)


def _overloaded() -> RefusalError:
    return RefusalError(Code.BUSY, "The server is overloaded. Try again in a moment.")
