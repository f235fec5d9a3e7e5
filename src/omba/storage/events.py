"""Events in the database. An event's row says who meets whom, and its tables' rows say how that went."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from omba.events.access import is_quiet
from omba.events.event import Entrant, Event, Game, Pairing
from omba.events.namesakes import unique_names
from omba.events.rounds import Changed
from omba.events.store import Change, Touching
from omba.game import Seat
from omba.storage.notifications import Notice
from omba.storage.schema import events, tables
from omba.storage.store import SqlStore, table_of
from omba.tables.refusals import RefusalError
from omba.tables.table import Table

_PLAIN = [column.name for column in events.c if column.name not in ("players", "pairings")]
_this_event = events.c.id == sa.bindparam("event_id")
_of_this_event = tables.c.event == sa.bindparam("event_id")
_SELECT = events.select().where(_this_event)
_SELECT_ROSTER = sa.select(*(events.c[name] for name in (*_PLAIN, "players"))).where(_this_event)
_LOCK = sa.select(events.c.id).where(_this_event).with_for_update()
_UPDATE = events.update().where(_this_event)
_GAMES = (
    sa.select(tables.c.pairing, tables.c.id, tables.c.finished, tables.c.winner, tables.c.forfeit)
    .where(_of_this_event)
    .order_by(tables.c.game)
)
_SEATED = sa.select(tables.c.id, tables.c.players).where(_of_this_event)
_PLAYED_AT = sa.select(sa.func.max(tables.c.changed_at)).where(_of_this_event)
_LOCK_TABLES = sa.select(tables.c.id).where(_of_this_event).order_by(tables.c.id).with_for_update()
_LOCK_TABLE = tables.select().where(tables.c.id == sa.bindparam("table_id")).with_for_update()


class SqlEvents:
    def __init__(self, store: SqlStore) -> None:
        self._store = store
        self._database = store.database

    async def add(self, event: Event) -> None:
        await self._database.write(lambda connection: connection.execute(events.insert(), _to_row(event)).close())

    async def load(self, event_id: str) -> Event | None:
        return await self._database.read(lambda connection: read_event(connection, event_id))

    async def stood_in(self, event_id: str) -> set[str]:
        def read(connection: sa.Connection) -> set[str]:
            rows = connection.execute(_SEATED, {"event_id": event_id})
            return {row.id for row in rows if any(it.get("past", {}).get("stood_in") for it in row.players)}

        return await self._database.read(read)

    async def load_roster(self, event_id: str) -> Event | None:
        def read(connection: sa.Connection) -> Event | None:
            row = connection.execute(_SELECT_ROSTER, {"event_id": event_id}).mappings().first()
            return _roster(connection, row) if row else None

        return await self._database.read(read)

    async def change(self, event_id: str, change: Change, touching: Touching | None = None) -> Changed | None:
        def write(connection: sa.Connection) -> Changed | RefusalError | None:
            connection.execute(_LOCK, {"event_id": event_id}).close()
            event, held = _lock_rows(connection, event_id, touching or (lambda _event: ()))
            if event is None:
                return None
            try:
                changed = change(event, list(held.values()))
            except RefusalError as refusal:
                return refusal  # Raised here, it would fail the other writes of this commit.
            if changed.event is not event:
                connection.execute(_UPDATE, {"event_id": event_id, **_to_row(changed.event)})
                self._store.write_with_event(connection, event_id, [(held.get(it.id), it) for it in changed.tables])
            return changed

        # Every process locks events before tables, and the space sorts this before any table's id.
        outcome = await (self._database.write_alone(write) if touching else self._database.write(write, f" {event_id}"))
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome

    async def delete(self, event_id: str) -> None:
        def write(connection: sa.Connection) -> None:
            delete_event(connection, event_id)
            self._store.tell(connection, Notice(sender=self._store.name, deleted=event_id))

        await self._database.write_alone(write)
        await self._database.erase_deleted()


def delete_event(connection: sa.Connection, event_id: str, unless: Callable[[], bool] = lambda: False) -> bool:
    """The event and all its tables, `unless` that says otherwise once nobody else can change them."""
    this = {"event_id": event_id}
    # SQLite locks no rows, but a write that changes nothing keeps all other writers out.
    if not connection.execute(_UPDATE.values(revision=events.c.revision), this).rowcount:
        return False
    held = -1
    # A game may end, and the next appear, until its table is locked.
    while held < (found := len(connection.execute(_LOCK_TABLES, this).all())):
        held = found
    if unless():
        return False
    connection.execute(tables.delete().where(_of_this_event), this)
    connection.execute(events.delete().where(_this_event), this)
    return True


def read_event(connection: sa.Connection, event_id: str) -> Event | None:
    """The row comes first: a round's tables are stored with it, so every pairing that it names is then found."""
    row = connection.execute(_SELECT, {"event_id": event_id}).mappings().first()
    if row is None:
        return None
    games: defaultdict[int, list[Game]] = defaultdict(list)
    for index, table_id, finished, winner, forfeit in connection.execute(_GAMES, {"event_id": event_id}).all():
        games[index].append(Game(table_id, finished, Seat(winner) if winner else None, bool(forfeit)))
    return replace(
        _roster(connection, row),
        pairings=tuple(
            Pairing(it["round"], it["board"], tuple(it["players"]), tuple(games[index]))
            for index, it in enumerate(row["pairings"])
        ),
    )


def _roster(connection: sa.Connection, row: sa.RowMapping) -> Event:
    may_be_due = not row["locked"] and is_quiet(row["changed_at"], time.time())
    names = unique_names(player["name"] for player in row["players"])
    return Event(
        **{name: row[name] for name in _PLAIN},
        players=tuple(Entrant(**it | {"name": name}) for it, name in zip(row["players"], names, strict=True)),
        played_at=(connection.scalar(_PLAYED_AT, {"event_id": row["id"]}) or 0.0) if may_be_due else 0.0,
    )


def _lock_rows(connection: sa.Connection, event_id: str, touching: Touching) -> tuple[Event | None, dict[str, Table]]:
    """A game may end, and the next appear, until its table is locked. So look again after locking any."""
    held: dict[str, Table] = {}
    while event := read_event(connection, event_id):
        wanted: Sequence[str] = touching(event)
        if held.keys() >= set(wanted):
            return event, {table_id: held[table_id] for table_id in wanted}
        for table_id in sorted(set(wanted) - held.keys()):
            held[table_id] = table_of(connection.execute(_LOCK_TABLE, {"table_id": table_id}).mappings().one())
    return None, {}


def _to_row(event: Event) -> dict[str, Any]:
    return {
        **{name: getattr(event, name) for name in _PLAIN},
        "players": [{name: getattr(player, name) for name in Entrant.__match_args__} for player in event.players],
        "pairings": [{"round": it.round, "board": it.board, "players": it.players} for it in event.pairings],
    }
