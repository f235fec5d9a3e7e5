"""Database work, off the event loop. Each piece is one hop to a thread, and is committed before it returns."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from omba.tables.database import PATIENCE, cause_of
from omba.tables.refusals import Code, RefusalError

T = TypeVar("T")
Work = Callable[[sa.Connection], T]

_READERS = 4
WRITES_WAITING = 2000
REMOTE_PATIENCE = 5.0
"""Seconds after which a database on the network that has given no answer counts as away."""
_SECONDS_BETWEEN_WARNINGS = 60

logger = logging.getLogger(__name__)


class Transactions:
    """Writes that wait together share one commit, so the busier the server, the less each of them costs."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = self._reading = engine
        self._is_remote = engine.dialect.name != "sqlite"
        if self._is_remote:
            # A read is one statement, and a transaction would add two round trips to it.
            self._reading = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(_READERS, "omba-read")
        self._writer = ThreadPoolExecutor(1, "omba-write")
        self._waiting: deque[tuple[str, Work[Any], Future[Any]]] = deque()
        self._quiet_until = time.monotonic()
        self._has_warned = False

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        return await self._outcome(self._readers.submit(self._read, work, time.monotonic() + PATIENCE))

    async def write(self, work: Work[T], row: str = "") -> T:
        """Name the `row` that it updates. Every process locks rows in the same order, so that none can deadlock."""
        if len(self._waiting) >= WRITES_WAITING:
            raise _overloaded()
        outcome: Future[T] = Future()
        self._waiting.append((row, work, outcome))
        self._writer.submit(self._write_waiting)
        return await self._outcome(outcome)

    async def _outcome(self, outcome: Future[T]) -> T:
        if not self._is_remote:
            return await asyncio.wrap_future(outcome)
        try:
            async with asyncio.timeout(REMOTE_PATIENCE):
                return await asyncio.wrap_future(outcome)
        except TimeoutError as error:
            raise self._failed(f"no answer in {REMOTE_PATIENCE:g} s") from error

    def _read(self, work: Work[T], deadline: float) -> T:
        if time.monotonic() > deadline:
            raise _overloaded()
        with self._transaction(self._reading) as connection:
            return work(connection)

    def _write_waiting(self) -> None:
        taken = sorted((self._waiting.popleft() for _ in range(len(self._waiting))), key=itemgetter(0))
        batch = {outcome: work for _, work, outcome in taken if outcome.set_running_or_notify_cancel()}
        if not batch:
            return
        try:
            with self._transaction(self._engine) as connection:
                results = [work(connection) for work in batch.values()]
        except Exception as error:  # noqa: BLE001 - it is raised again in each caller.
            for outcome in batch:
                outcome.set_exception(error)
        else:
            if self._has_warned:
                self._has_warned = False
                logger.warning("The database is storing games again.")
            for outcome, result in zip(batch, results, strict=True):
                outcome.set_result(result)

    @contextmanager
    def _transaction(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        try:
            with engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise self._failed(cause_of(error)) from error

    def _failed(self, cause: str) -> RefusalError:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until, self._has_warned = time.monotonic() + _SECONDS_BETWEEN_WARNINGS, True
            logger.warning("The database failed, and games wait until it is back: %s", cause)
        return RefusalError(Code.BUSY, "The database is locked, full or away. Try again in a moment.")


def _overloaded() -> RefusalError:
    return RefusalError(Code.BUSY, "The server is overloaded. Try again in a moment.")
