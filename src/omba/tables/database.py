"""Opening the database: making sure that it is ours, and bringing it up to date."""

import hashlib
import sqlite3
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DBAPIError

from omba.game import OmbaError
from omba.tables.migrations import VERSION_TABLE

PATIENCE = 1.5
"""Seconds that a read waits for a thread, or a write for a lock, before the database counts as busy."""

_ADVICE = "Choose another with --database, or set OMBA_DATA_DIR to a folder that you can write to."


class UnusableDatabaseError(OmbaError):
    """The server can't start on this database. The message says what to do."""


def database_url(location: str) -> sa.URL:
    """Read a URL, or the path of an SQLite file."""
    try:
        url = sa.make_url(location) if "://" in location else sa.URL.create("sqlite", database=location)
    except (ArgumentError, ValueError) as error:
        raise UnusableDatabaseError(
            "The database must be a file's path, or a URL such as sqlite:///omba.db."
        ) from error
    if url.get_backend_name() != "sqlite":
        return url
    if not url.database or url.database == ":memory:":
        raise UnusableDatabaseError("A database in memory would lose every game: name a file.")
    return url.set(database=str(Path(url.database).expanduser().resolve()))


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def fingerprint(url: sa.URL) -> str:
    """Tells databases apart, without telling where they are."""
    return hashlib.sha256(url.render_as_string().encode(errors="replace")).hexdigest()[:16]


def open_database(url: sa.URL) -> sa.Engine:
    """An engine for a database with the current schema. One that isn't ours to change is left as it was."""
    file = sqlite_file(url)
    name = file or url.render_as_string()
    try:
        return _open_sqlite(url, file) if file else _open_remote(url)
    except UnusableDatabaseError as error:
        raise UnusableDatabaseError(f"The database {name} {error}") from error
    except (DBAPIError, sqlite3.Error, OSError, ArgumentError, ImportError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise UnusableDatabaseError(f"The database {name} can't be used ({cause}). {_ADVICE}") from error


def _open_remote(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(url, hide_parameters=True, pool_timeout=PATIENCE)
    with engine.begin() as connection:
        _migrate(connection)
    return engine


def _open_sqlite(url: sa.URL, path: Path) -> sa.Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        _check_file(path)
    engine = sa.create_engine(url, hide_parameters=True, connect_args={"timeout": PATIENCE})
    sa.event.listen(engine, "connect", _make_durable)
    with engine.begin() as connection:
        # The driver begins no transaction for a change of schema, and a crash must not leave half of one.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _migrate(connection)
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


def _check_file(path: Path) -> None:
    # Closing a writable connection folds a log into the file, and a read-only one leaves a new log lying about.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, timeout=PATIENCE),
        poolclass=sa.NullPool,
    )
    with engine.connect() as connection:
        _check_schema(connection, _alembic(connection))


def _check_schema(connection: sa.Connection, config: Config) -> None:
    names = sa.inspect(connection).get_table_names()
    if names and VERSION_TABLE not in names:
        raise UnusableDatabaseError("belongs to another program, and was left alone. Choose another with --database.")
    found = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_heads()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(found):
        raise UnusableDatabaseError("is from a newer version of Omba, and was left alone. Upgrade Omba to use it.")


def _migrate(connection: sa.Connection) -> None:
    config = _alembic(connection)
    _check_schema(connection, config)
    command.upgrade(config, "head")


def _alembic(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "omba.tables:migrations")
    return config
