"""Tables in the database. Each call is one hop to a thread and one transaction, committed before it returns."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from omba.tables.database import PATIENCE
from omba.tables.refusals import Code, RefusalError
from omba.tables.rows import changing_columns, fixed_columns, from_row, tables
from omba.tables.table import Table

LEASE = 2.0
"""Seconds for which a bot's turn is left to the process that took it."""

_THREADS = 4
_CLAIM_LIMIT = 200

_this_table = tables.c.id == sa.bindparam("table_id")
_is_due = tables.c.bot_due_at <= sa.bindparam("now")
_INSERT = tables.insert()
_SELECT = tables.select().where(_this_table)
_SWAP = tables.update().where(_this_table, tables.c.version == sa.bindparam("expected"))
_DUE = sa.select(tables.c.id).where(_is_due).order_by(tables.c.bot_due_at).limit(_CLAIM_LIMIT)
_CLAIM = tables.update().where(_this_table, _is_due)
_PROBE = sa.select(tables.c.id).limit(1)

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._readers = ThreadPoolExecutor(_THREADS, "omba-read")
        # SQLite takes one writer at a time, and a queue hands over sooner than its lock does.
        self._writers = ThreadPoolExecutor(1 if engine.dialect.name == "sqlite" else _THREADS, "omba-write")
        self._last_complaint = -float("inf")

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self._engine.dispose()

    async def probe(self) -> None:
        await self._run(self._readers, lambda connection: connection.execute(_PROBE).all())

    async def add(self, table: Table) -> None:
        await self._run(self._writers, lambda connection: _insert(connection, table))

    async def load(self, table_id: str, known: Table | None = None) -> Table | None:
        """The stored table. If that is still `known`, its turns aren't replayed."""

        def read(connection: sa.Connection) -> Table | None:
            row = connection.execute(_SELECT, {"table_id": table_id}).mappings().first()
            if row is None:
                return None
            if known and (known.version, known.changed_at) == (row["version"], row["changed_at"]):
                return known
            return from_row(row)

        return await self._run(self._readers, read)

    async def swap(self, old: Table, new: Table, *added: Table) -> bool:
        """Store `new` and any `added` tables if `old` is still the stored version, and otherwise nothing."""
        values = {"table_id": old.id, "expected": old.version, **changing_columns(new, LEASE)}

        def write(connection: sa.Connection) -> bool:
            if not connection.execute(_SWAP, values).rowcount:
                return False
            for table in added:
                _insert(connection, table)
            return True

        return await self._run(self._writers, write)

    async def claim_due(self, now: float) -> list[str]:
        """Lease the bots' turns whose last lease has run out, and return their tables' ids."""
        due = await self._run(self._readers, lambda connection: connection.scalars(_DUE, {"now": now}).all())
        lease = {"now": now, "bot_due_at": now + LEASE}

        def claim(connection: sa.Connection) -> list[str]:
            return [each for each in due if connection.execute(_CLAIM, {"table_id": each, **lease}).rowcount]

        return await self._run(self._writers, claim) if due else []

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[sa.Connection], T]) -> T:
        deadline = time.monotonic() + PATIENCE
        return await asyncio.get_running_loop().run_in_executor(threads, self._transact, work, deadline)

    def _transact(self, work: Callable[[sa.Connection], T], deadline: float) -> T:
        if time.monotonic() > deadline:
            raise RefusalError(Code.BUSY, "The server is overloaded. Try again in a moment.")
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except DBAPIError as error:
            self._complain(error)
            raise RefusalError(Code.BUSY, "The database is locked, full or away. Try again in a moment.") from error

    def _complain(self, error: DBAPIError) -> None:
        """Tell the operator, once a minute at most."""
        if time.monotonic() > self._last_complaint + 60:
            self._last_complaint = time.monotonic()
            logger.warning("The database failed, and games wait until it is back: %s", error.orig)


def _insert(connection: sa.Connection, table: Table) -> None:
    connection.execute(_INSERT, fixed_columns(table) | changing_columns(table, LEASE))
