"""Database work, off the event loop. Each piece is one hop to a thread, and is committed before it returns."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from omba.tables.database import PATIENCE
from omba.tables.refusals import Code, RefusalError

T = TypeVar("T")
Work = Callable[[sa.Connection], T]

_READERS = 4
WRITES_WAITING = 2000
_SECONDS_BETWEEN_WARNINGS = 60

logger = logging.getLogger(__name__)


class Transactions:
    """Writes that wait together share one commit, so the busier the server, the less each of them costs."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._readers = ThreadPoolExecutor(_READERS, "omba-read")
        self._writer = ThreadPoolExecutor(1, "omba-write")
        self._waiting: deque[tuple[Work[Any], Future[Any]]] = deque()
        self._quiet_until = time.monotonic()

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()

    async def read(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._read, work, time.monotonic() + PATIENCE))

    async def write(self, work: Work[T]) -> T:
        if len(self._waiting) >= WRITES_WAITING:
            raise _overloaded()
        outcome: Future[T] = Future()
        self._waiting.append((work, outcome))
        self._writer.submit(self._write_waiting)
        return await asyncio.wrap_future(outcome)

    def _read(self, work: Work[T], deadline: float) -> T:
        if time.monotonic() > deadline:
            raise _overloaded()
        with self._transaction() as connection:
            return work(connection)

    def _write_waiting(self) -> None:
        taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
        batch = {outcome: work for work, outcome in taken if outcome.set_running_or_notify_cancel()}
        if not batch:
            return
        try:
            with self._transaction() as connection:
                results = [work(connection) for work in batch.values()]
        except Exception as error:  # noqa: BLE001 - it is raised again in each caller.
            for outcome in batch:
                outcome.set_exception(error)
        else:
            for outcome, result in zip(batch, results, strict=True):
                outcome.set_result(result)

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
                logger.warning("The database failed, and games wait until it is back: %s", error.orig)
            raise RefusalError(Code.BUSY, "The database is locked, full or away. Try again in a moment.") from error


def _overloaded() -> RefusalError:
    return RefusalError(Code.BUSY, "The server is overloaded. Try again in a moment.")
