"""Copying a database to an empty one of either kind, in one transaction that ends only if the copy is right."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import StatementError

from omba.game import OmbaError
from omba.storage.database import cause_of, open_database, reader, require_ours, shown, sqlite_file
from omba.storage.migrations import VERSION_TABLE
from omba.storage.sqlite import UnusableDatabaseError

_ROWS_AT_ONCE = 500
_OUR_PREFIX = "omba_"


@dataclass(slots=True)
class _Tally:
    """It is the same in whatever order rows come, since the two kinds of database sort text differently."""

    rows: int = 0
    digest: int = 0

    def add(self, rows: Sequence[dict[str, Any]]) -> None:
        self.rows += len(rows)
        for row in rows:
            self.digest += int.from_bytes(hashlib.sha256(json.dumps(row, sort_keys=True).encode()).digest())


def copy_database(source: sa.URL, target: sa.URL, *, replace: bool = False) -> dict[str, int]:
    """Copy the source as it is at one moment, and count the rows by SQL table. The source is only read.

    With `replace`, the same transaction deletes what the target held.
    """
    require_ours(source)
    try:
        with _writing(target, replace) as writing:
            copies = _our_tables(writing)
            with reader(source) as reading:
                _begin_snapshot(reading)
                originals = _our_tables(reading)
                # An older source lacks the newer tables and columns, which stay as a migration would leave them.
                names = [name for name in copies if name in originals]
                sent = {name: _send(reading, originals[name], writing, copies[name]) for name in names}
            for name in names:
                _check(writing, copies[name], originals[name].c.keys(), sent[name])
    except (StatementError, UnusableDatabaseError, json.JSONDecodeError) as error:
        why = error if isinstance(error, UnusableDatabaseError) else f"The copy failed ({cause_of(error)})."
        raise OmbaError(f"{why} Nothing was copied.") from error
    return {name: tally.rows for name, tally in sent.items()}


@contextmanager
def _writing(url: sa.URL, replace: bool) -> Iterator[sa.Connection]:
    """A transaction in an empty database, which nobody else can write to meanwhile."""
    file = sqlite_file(url)
    try:
        if not replace and (not file or file.exists()):
            with reader(url) as connection:  # Opening it would migrate it.
                _require_empty(connection, url)
        engine = open_database(url)
    except UnusableDatabaseError as error:
        raise UnusableDatabaseError(str(error).replace("--database", "--to")) from error
    try:
        with engine.connect() as connection:
            if file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                connection.exec_driver_sql(f"LOCK TABLE {', '.join(_our_tables(connection))} IN EXCLUSIVE MODE")
            if replace:
                for table in reversed(_our_tables(connection).values()):
                    connection.execute(table.delete())
            _require_empty(connection, url)
            yield connection
            connection.commit()
    finally:
        engine.dispose()


def _begin_snapshot(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _our_tables(connection: sa.Connection) -> dict[str, sa.Table]:
    """As the database itself describes them, each after those that it refers to."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name.startswith(_OUR_PREFIX) and name != VERSION_TABLE)
    for table in found.tables.values():
        for column in table.c:
            if isinstance(column.type, sa.JSON):
                column.type = sa.JSON(none_as_null=True)
    return {table.name: table for table in found.sorted_tables}


def _require_empty(connection: sa.Connection, url: sa.URL) -> None:
    if any(connection.scalar(sa.select(sa.exists().select_from(each))) for each in _our_tables(connection).values()):
        raise OmbaError(f"The database {shown(url)} has games already, and was left alone. Name an empty one.")


def _batches(connection: sa.Connection, query: sa.Select[Any]) -> Iterator[list[dict[str, Any]]]:
    with connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}) as result:
        for rows in result.mappings().partitions(_ROWS_AT_ONCE):
            yield [dict(row) for row in rows]


def _send(reading: sa.Connection, original: sa.Table, writing: sa.Connection, copy: sa.Table) -> _Tally:
    sent = _Tally()
    for rows in _batches(reading, original.select()):
        writing.execute(copy.insert(), rows)
        sent.add(rows)
    return sent


def _check(connection: sa.Connection, copy: sa.Table, columns: Sequence[str], sent: _Tally) -> None:
    found = _Tally()
    for rows in _batches(connection, sa.select(*(copy.c[name] for name in columns))):
        found.add(rows)
    if found != sent:
        raise OmbaError(f"The copy of {copy.name} differed from the original. Nothing was copied.")
