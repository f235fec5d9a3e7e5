"""Push subscriptions and the server's push key in the database. Deleting a table deletes its subscriptions."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from omba.storage.schema import push_key, subscriptions, tables
from omba.storage.transactions import Transactions
from omba.tables.subscription import Subscription
from omba.tables.table import Table

PER_TOKEN = 8
"""Beyond this many, a token's oldest subscription is dropped."""

_columns = subscriptions.c
_RENEWED = ("p256dh", "auth", "title", "name", "asked_at")
_KEY = sa.select(push_key.c.pem)
_OUTDATED = subscriptions.select().join(tables).where(tables.c.version != _columns.version)
_MOVE = (
    subscriptions.update()
    .where(_columns.holder == sa.bindparam("seated"))
    .values(table_id=sa.bindparam("at"), version=0)  # No table has this version, so it is outdated.
)


class SqlSubscriptions:
    def __init__(self, database: Transactions) -> None:
        self._database = database

    async def key(self, make: Callable[[], str]) -> str:
        """The first process to need one makes it, and all use that one."""

        def write(connection: sa.Connection) -> str:
            connection.execute(_insert(connection, push_key).values(id=1, pem=make()).on_conflict_do_nothing())
            return str(connection.scalar(_KEY))

        stored: str | None = await self._database.read(lambda connection: connection.scalar(_KEY))
        return stored or await self._database.write(write)

    async def add(self, new: Subscription) -> None:
        """One that is there already keeps its place in the series, so that no wait is missed or told twice."""
        values, theirs = asdict(new), _columns.holder == new.holder
        newest = sa.select(_columns.endpoint).where(theirs).order_by(_columns.asked_at.desc()).limit(PER_TOKEN)

        def write(connection: sa.Connection) -> None:
            insert = _insert(connection, subscriptions).values(values)
            renewed = {name: values[name] for name in _RENEWED}
            connection.execute(insert.on_conflict_do_update(index_elements=["holder", "endpoint"], set_=renewed))
            connection.execute(subscriptions.delete().where(theirs, _columns.endpoint.not_in(newest)))

        await self._database.write(write, new.table_id)

    async def delete(self, holder: str, endpoint: str) -> None:
        await self._change(subscriptions.delete().where(_columns.holder == holder, _columns.endpoint == endpoint))

    async def note_seen(self, holder: str, wait: str) -> None:
        """For all of that token's browsers."""
        await self._change(subscriptions.update().where(_columns.holder == holder).values(known_wait=wait))

    async def outdated(self) -> list[Subscription]:
        """Those whose table has changed since they were last brought up to date."""
        return await self._database.read(lambda it: [Subscription(**row) for row in it.execute(_OUTDATED).mappings()])

    async def has(self, subscription: Subscription) -> bool:
        """Whether it is stored, and unchanged."""
        query = subscriptions.select().where(_is_same(subscription))
        return await self._database.read(lambda connection: connection.execute(query).first() is not None)

    async def swap(self, old: Subscription, new: Subscription) -> bool:
        """Store `new` if nothing has changed `old` meanwhile. Of several processes, only one succeeds."""
        return await self._change(subscriptions.update().where(_is_same(old)).values(asdict(new)), new.table_id)

    async def _change(self, statement: sa.Update | sa.Delete, table_id: str = "") -> bool:
        return await self._database.write(lambda connection: bool(connection.execute(statement).rowcount), table_id)


def move_subscriptions(connection: sa.Connection, added: Sequence[Table]) -> None:
    """To their players' new tables in an event, where no rematch leads from one round to the next."""
    seats = [{"seated": it.holder, "at": table.id} for table in added for it in table.players.values()]
    connection.execute(_MOVE, seats)


def _is_same(subscription: Subscription) -> sa.ColumnElement[bool]:
    return sa.and_(*(_columns[name] == value for name, value in asdict(subscription).items()))


def _insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
