"""An operator's jobs. Each is safe while servers are running."""

import contextlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from omba.events.event import Event
from omba.game import OmbaError
from omba.game.text import excerpt
from omba.storage import sqlite
from omba.storage.database import cause_of, open_database, require_ours, shown, sqlite_file
from omba.storage.events import delete_event, read_event
from omba.storage.schema import events, tables
from omba.tables.table import Status
from omba.tables.tokens import is_id

_DELETED_AT_ONCE = 500
_PAUSE_FOR_PLAY = 0.1
_TRIES_TO_EMPTY_LOG = 20


def back_up(url: sa.URL, target: Path) -> int:
    """Copy an SQLite database as it is at one moment, and count the copy's tables. No half of one is ever left."""
    source = sqlite_file(url)
    if source is None:
        raise OmbaError("omba backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    require_ours(url)
    if os.path.lexists(target):
        raise OmbaError(f"{target} exists already, and was left alone. Name a new file.")
    if not target.parent.is_dir():
        raise OmbaError(f"There is no folder {target.parent}.")
    try:
        with tempfile.TemporaryDirectory(prefix=".omba-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with contextlib.closing(sqlite.reading(source)) as live, contextlib.closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, wherever it is read.
                (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise OmbaError(f"The database {source} {sqlite.damaged(source, verdict.splitlines()[-1])}")
                copy.execute("VACUUM")  # Unused space may hold deleted names.
                (count,) = copy.execute(f"SELECT count(*) FROM {tables.name}").fetchone()
            draft.chmod(source.stat().st_mode & 0o777)
            draft.rename(target)
    except sqlite3.Error as error:
        if sqlite.is_damage(error):
            raise OmbaError(f"The database {source} {sqlite.damaged(source, str(error))}") from error
        raise OmbaError(f"{source} couldn't be copied to {target} ({error}).") from error
    return int(count)


@dataclass(frozen=True, slots=True)
class OldTables:
    """Those that haven't changed since a time. An event's tables go only with the event, once none of it has."""

    engine: sa.Engine
    before: float

    def count(self, *, finished: bool) -> int:
        query = sa.select(sa.func.count()).where(self._is_old, tables.c.finished == finished)
        with self.engine.connect() as connection:
            return connection.execute(query).scalar_one()

    def delete(self, *, unfinished_too: bool) -> int:
        """A few at a time, so that play goes on. A table that is played meanwhile is no longer old."""
        is_old = sa.and_(self._is_old, sa.true() if unfinished_too else tables.c.finished)
        with self.engine.connect() as connection:
            # Oldest first: if this is cut short, no table that is left leads to a rematch that is gone.
            ids = connection.scalars(sa.select(tables.c.id).where(is_old).order_by(tables.c.changed_at)).all()
        deleted = 0
        for first in range(0, len(ids), _DELETED_AT_ONCE):
            some = tables.c.id.in_(ids[first : first + _DELETED_AT_ONCE])
            with self.engine.begin() as connection:
                deleted += connection.execute(tables.delete().where(some, is_old)).rowcount
            time.sleep(_PAUSE_FOR_PLAY)
        return deleted

    def events(self, *, finished: bool) -> list[str]:
        with self.engine.connect() as connection:
            found = [read_event(connection, event_id) for event_id in connection.scalars(self._old_events).all()]
        return [event.id for event in found if event and (event.status is Status.FINISHED) == finished]

    def delete_events(self, *, unfinished_too: bool) -> int:
        """Each in one transaction. An event that is played meanwhile is no longer old."""
        ids = self.events(finished=True) + (self.events(finished=False) if unfinished_too else [])
        return sum(map(self._delete_event, ids))

    def _delete_event(self, event_id: str) -> bool:
        still_old = self._old_events.where(events.c.id == event_id)
        with self.engine.begin() as connection:
            deleted = delete_event(connection, event_id, unless=lambda: not connection.scalar(still_old))
        time.sleep(_PAUSE_FOR_PLAY)
        return deleted

    @property
    def _is_old(self) -> sa.ColumnElement[bool]:
        return sa.and_(tables.c.changed_at < self.before, tables.c.event.is_(None))

    @property
    def _old_events(self) -> sa.Select[str]:
        played_since = sa.exists().where(tables.c.event == events.c.id, tables.c.changed_at >= self.before)
        return sa.select(events.c.id).where(events.c.changed_at < self.before, ~played_since)


@contextlib.contextmanager
def old_tables(url: sa.URL, before: float) -> Iterator[OldTables]:
    with _opened(url) as engine:
        yield OldTables(engine, before)


def find_event(url: sa.URL, code: str) -> Event:
    with _opened(url) as engine, engine.connect() as connection:
        event = read_event(connection, code.lower()) if is_id(code.lower()) else None
    if event is None:
        raise OmbaError(f"No event in {shown(url)} has the code '{excerpt(code)}'.")
    return event


def delete_one_event(url: sa.URL, event_id: str) -> None:
    with _opened(url) as engine, engine.begin() as connection:
        delete_event(connection, event_id)


def erase_deleted(url: sa.URL) -> None:
    """Leave nothing of deleted rows in an SQLite file or its log."""
    if not (file := sqlite_file(url)):
        return
    try:
        sqlite.rebuild(file)
        for _ in range(_TRIES_TO_EMPTY_LOG):
            if sqlite.empty_log(file):
                return
            time.sleep(_PAUSE_FOR_PLAY)
        cause = "another program is reading it"
    except sqlite3.Error as error:
        cause = str(error)
    raise OmbaError(f"Deleted names may still be in {file} ({cause}). Erase them with: omba prune --older-than 36500")


@contextlib.contextmanager
def _opened(url: sa.URL) -> Iterator[sa.Engine]:
    require_ours(url)
    engine = open_database(url)
    try:
        yield engine
    except DBAPIError as error:
        raise OmbaError(f"The database failed ({cause_of(error)}). Run the command again to finish.") from error
    finally:
        engine.dispose()
