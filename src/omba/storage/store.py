"""Tables in the database."""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, cast

import sqlalchemy as sa
from pydantic_core import to_json
from sqlalchemy.dialects import postgresql, sqlite

from omba.storage import postgres
from omba.storage.migrations import VERSION_TABLE
from omba.storage.notifications import Notice
from omba.storage.schema import tables
from omba.storage.sqlite import ServedFile
from omba.storage.subscriptions import move_subscriptions
from omba.storage.transactions import Transactions
from omba.tables.rows import Row, changing_fields, from_row, to_row
from omba.tables.store import LEASE
from omba.tables.table import EventSlot, Table

_CLAIM_LIMIT = 200
_IDS_AT_ONCE = 500
_COUNTED = {"preserve_rowcount": True}

_this_table = tables.c.id == sa.bindparam("table_id")
_is_due = tables.c.bot_due_at <= sa.bindparam("now")
_INSERTS = {
    "sqlite": sqlite.insert(tables).on_conflict_do_nothing(),
    "postgresql": postgresql.insert(tables).on_conflict_do_nothing(),
}
_SELECT = tables.select().where(_this_table)
_VERSIONS = sa.select(tables.c.id, tables.c.version).where(tables.c.id.in_(sa.bindparam("ids", expanding=True)))
_SWAP = tables.update().where(_this_table, tables.c.version == sa.bindparam("expected"))
_DUE = sa.select(tables.c.id).where(_is_due).order_by(tables.c.bot_due_at).limit(_CLAIM_LIMIT)
_CLAIM = tables.update().where(_this_table, _is_due)
_PROBE = sa.select(tables.c.id).limit(1)
_REWRITES = {"sqlite": "PRAGMA user_version = 0", "postgresql": f"UPDATE {VERSION_TABLE} SET version_num = version_num"}
"""Each writes to the disk, and changes nothing."""


class SqlStore:
    def __init__(self, engine: sa.Engine, file: ServedFile | None = None) -> None:
        self.is_shared = engine.dialect.name == "postgresql"
        """Whether other processes can hear of what this one stores."""
        self.name = secrets.token_hex(8)
        self._engine = engine
        self._swap_all = postgres.swap_all if self.is_shared else _swap_each
        self._to_load: dict[str, asyncio.Task[Table | None]] = {}
        self.database = Transactions(engine, file)

    def close(self) -> None:
        self.database.close()

    def listening(
        self, on_connect: Callable[[], object], on_notice: Callable[[str], object]
    ) -> AbstractContextManager[None]:
        return postgres.listening(self._engine, on_connect, on_notice)

    async def notify(self, notices: Sequence[Notice]) -> None:
        await self.database.write_in_bulk(postgres.notify_all, list(map(str, notices)), row="")

    async def probe(self) -> None:
        await self.database.read(lambda connection: connection.execute(_PROBE).all())
        self.database.require_undamaged()
        if self.database.write_failed:  # A full disk can still be read.
            rewrite = _REWRITES[self._engine.dialect.name]
            await self.database.write(lambda connection: connection.exec_driver_sql(rewrite).close())

    async def add(self, table: Table) -> bool:
        return await self.database.write(lambda connection: _insert(connection, table))

    async def load(self, table_id: str, known: Table | None = None) -> Table | None:
        """Those who ask together, as a table's players do for its rematch, share one read."""
        if table_id not in self._to_load:
            self._to_load[table_id] = asyncio.create_task(self._load(table_id, known))
        return await asyncio.shield(self._to_load[table_id])

    async def _load(self, table_id: str, known: Table | None) -> Table | None:
        def read(connection: sa.Connection) -> Table | None:
            row = connection.execute(_SELECT, {"table_id": table_id}).mappings().first()
            return table_of(row, known) if row else None

        del self._to_load[table_id]  # This read may be too early for anyone who asks after it has begun.
        return await self.database.read(read)

    async def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        """Of those of the tables that exist."""

        def read(connection: sa.Connection) -> dict[str, int]:
            parts = (table_ids[first : first + _IDS_AT_ONCE] for first in range(0, len(table_ids), _IDS_AT_ONCE))
            return {row[0]: row[1] for part in parts for row in connection.execute(_VERSIONS, {"ids": part}).all()}

        return await self.database.read(read)

    async def swap(self, old: Table, new: Table, *added: Table) -> bool:
        """Store `new` and any `added` tables if `old` is still the stored version, and otherwise nothing."""
        values, swap_all = self._swapping(old, new), self._swap_all
        if not added:
            return await self.database.write_in_bulk(swap_all, values, old.id)

        def write(connection: sa.Connection) -> bool:
            [swapped] = swap_all(connection, [values])
            for table in added if swapped else ():
                _insert(connection, table)
            return swapped

        return await self.database.write(write, old.id)

    async def delete(self, old: Sequence[Table]) -> bool:
        """Delete all the tables if each is still the stored version, and otherwise none."""
        versions = {table.id: table.version for table in old}
        named = tables.c.id.in_(versions)

        def write(connection: sa.Connection) -> bool:
            locking = sa.select(tables.c.id, tables.c.version).where(named).order_by(tables.c.id).with_for_update()
            if {row.id: row.version for row in connection.execute(locking)} != versions:
                return False
            connection.execute(tables.delete().where(named))
            return True

        return await self.database.write_alone(write)

    def write_with_event(
        self, connection: sa.Connection, event_id: str, changes: Sequence[tuple[Table | None, Table]]
    ) -> None:
        """In an event's transaction, store each table in place of the locked one before it, and tell of the event."""
        if swaps := [self._swapping(old, new) for old, new in changes if old]:
            self._swap_all(connection, swaps)
        if added := [new for old, new in changes if not old]:
            connection.execute(tables.insert(), list(map(_inserting, added)))
            move_subscriptions(connection, added)
        self.tell(connection, Notice(sender=self.name, event=event_id))

    def tell(self, connection: sa.Connection, notice: Notice) -> None:
        """Any other processes hear of it when the transaction is committed."""
        if self.is_shared:
            postgres.notify_all(connection, [[str(notice)]])

    async def claim_due(self, now: float) -> list[str]:
        """Lease the bots' turns whose last lease has run out, and return their tables' ids."""
        due = await self.database.read(lambda connection: connection.scalars(_DUE, {"now": now}).all())
        lease = {"now": now, "bot_due_at": now + LEASE}
        claimed = await asyncio.gather(*(self._update(_CLAIM, each, lease) for each in due))
        return list(itertools.compress(due, claimed))

    async def renew(self, table: Table, now: float) -> bool:
        """Extend the lease on a bot's turn, if `table` is still the stored version."""
        return await self._update(_SWAP, table.id, {"expected": table.version, "bot_due_at": now + LEASE})

    def _swapping(self, old: Table, new: Table) -> dict[str, Any]:
        values = {"table_id": old.id, "expected": old.version, **changing_fields(new), "bot_due_at": _due_at(new)}
        values |= _result(new)
        if self.is_shared:
            event = new.event_slot.event if new.event_slot and new.finished else None
            values["notice"] = str(Notice(sender=self.name, stored=(new.id, new.version), event=event))
        return values

    async def _update(self, statement: sa.Update, table_id: str, values: Mapping[str, object]) -> bool:
        values = {"table_id": table_id, **values}
        return await self.database.write(lambda database: bool(database.execute(statement, values).rowcount), table_id)


def table_of(row: sa.RowMapping, known: Table | None = None) -> Table:
    """Only the database says that a table is an event's, so no row from a browser can claim it."""
    table = from_row(cast(Row, row), known)
    if row["event"] is None or table is known:
        return table
    event_slot = EventSlot(row["event"], row["pairing"], row["games"])
    cut_off = row["finished"] and not table.record.finished
    return replace(table, event_slot=event_slot, cut_off=cut_off, forfeit=bool(row["forfeit"]))


def _swap_each(connection: sa.Connection, swaps: list[dict[str, Any]]) -> list[bool]:
    """For SQLite. It skips SQLAlchemy's binding of values, which costs more than the update does."""
    statement = _swap_text(tuple(swaps[0]))
    rows = ({**values, "players": to_json(values["players"]).decode()} for values in swaps)
    return [bool(connection.exec_driver_sql(statement, row).rowcount) for row in rows]


@lru_cache(maxsize=1)
def _swap_text(names: tuple[str, ...]) -> str:
    columns = [name for name in names if name in tables.c]
    return str(_SWAP.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns))


def _insert(connection: sa.Connection, table: Table) -> bool:
    values = _inserting(table)
    return bool(connection.execute(_INSERTS[connection.dialect.name], values, execution_options=_COUNTED).rowcount)


def _inserting(table: Table) -> dict[str, Any]:
    event_slot = asdict(table.event_slot) if table.event_slot else {}
    return {**to_row(table), "bot_due_at": _due_at(table), **event_slot, **_result(table)}


def _result(table: Table) -> dict[str, Any]:
    """What an event reads from its tables' rows, without replaying their turns."""
    return {"winner": table.record.winner if table.event_slot else None, "forfeit": table.forfeit}


def _due_at(table: Table) -> float | None:
    """Whoever stores a table with a bot to move holds the lease on that turn, with no second statement."""
    return table.changed_at + LEASE if table.due_bot else None
