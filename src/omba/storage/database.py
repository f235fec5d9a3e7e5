"""Opening the database: making sure that it is ours, and bringing it up to date."""

import hashlib
import logging
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DBAPIError

from omba.folders import expanded
from omba.storage import postgres, sqlite
from omba.storage.migrations import VERSION_TABLE
from omba.storage.sqlite import BUSY_SECONDS, ServedFile, UnusableDatabaseError

_ADVICE = "Choose another with --database, or set OMBA_DATA_DIR to a folder that you can write to."
_POSTGRES_ADVICE = "Check the URL, that PostgreSQL is running, and that this user owns the database (createdb -O)."
_NO_DRIVER = "needs Omba's extra `postgres`. In a clone, run: pip install '.[postgres]'"
_FORMS = "The database must be a file's path, or a URL such as sqlite:///omba.db or postgresql://user@host/omba."
_POSTGRES_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_ENCODINGS = ("UTF8", "SQL_ASCII")
"""Those that can hold any name."""

logger = logging.getLogger(__name__)


def database_url(location: str) -> sa.URL:
    """Read a URL, or the path of an SQLite file. No refusal quotes it, as it may hold a password."""
    is_url = "://" in location or re.search(r"^postgres(ql)?:|password=", location)
    try:
        url = sa.make_url(location) if is_url else sa.URL.create("sqlite", database=location)
    except (ArgumentError, ValueError):
        raise UnusableDatabaseError(_FORMS) from None
    if url.drivername in _POSTGRES_SCHEMES:
        if "@" in f"{url.host}{url.database}":
            raise UnusableDatabaseError("In a database's URL, write an @ in the password as %40.")
        return url.set(drivername="postgresql")
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise UnusableDatabaseError(_FORMS)
    if url.host or url.port or url.username or url.password:
        raise UnusableDatabaseError("An SQLite URL has no host or user. Put three slashes before the file's path.")
    if not url.database or url.database == ":memory:":
        raise UnusableDatabaseError("A database in memory would lose every game: name a file.")
    return url.set(database=str(expanded(url.database).resolve()))


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def shown(url: sa.URL) -> str:
    """A database's name for messages, with no password."""
    return str(sqlite_file(url) or _without_secrets(url))


def fingerprint(url: sa.URL) -> str:
    """Tells databases apart, without telling where they are."""
    return hashlib.sha256(_without_secrets(url).encode(errors="replace")).hexdigest()[:16]


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones may quote a row."""
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]


def open_database(url: sa.URL) -> sa.Engine:
    """An engine for a database with the current schema. One that isn't ours to change is left as it was."""
    file = sqlite_file(url)
    with _explaining(url):
        if not file:
            return _open_postgres(url)
        _inspect(file)
        return _open_sqlite(url, file)


def open_for_server(url: sa.URL) -> tuple[sa.Engine, ServedFile | None]:
    """As `open_database`, but an SQLite file is this server's alone until its hold is closed."""
    file = sqlite_file(url)
    if not file:
        return open_database(url), None
    with _explaining(url), ExitStack() as undoing:
        _inspect(file)
        served = ServedFile(file)
        undoing.callback(served.close)
        engine = _open_sqlite(url, file)
        served.watch()
        undoing.pop_all()
    return engine, served


def require_ours(url: sa.URL) -> None:
    """For commands that must not make a database where there was none."""
    file = sqlite_file(url)
    with _explaining(url):
        if file:
            sqlite.require_its_file(file)
        if file and not file.exists():
            raise UnusableDatabaseError("doesn't exist. Name yours with --database.")
        if not _check(_reading_engine(url)):
            raise UnusableDatabaseError("has never been used by Omba. Name yours with --database.")


@contextmanager
def reader(url: sa.URL) -> Iterator[sa.Connection]:
    """A connection to a database as it is, with no migration."""
    with ExitStack() as closing:
        with _explaining(url):
            engine = _reading_engine(url)
            closing.callback(engine.dispose)
            connection = closing.enter_context(engine.connect())
        yield connection


def _reading_engine(url: sa.URL) -> sa.Engine:
    file = sqlite_file(url)
    return _file_reader(file) if file else postgres.create_engine(url, BUSY_SECONDS)


def _without_secrets(url: sa.URL) -> str:
    return url.difference_update_query(url.query.keys() - {"host", "port", "dbname"}).render_as_string()


@contextmanager
def _explaining(url: sa.URL) -> Iterator[None]:
    name = f"The database {shown(url)}"
    try:
        yield
    except UnusableDatabaseError as error:
        raise UnusableDatabaseError(f"{name} {error}") from error
    except ImportError as error:
        raise UnusableDatabaseError(f"{name} {_NO_DRIVER}") from error
    except (DBAPIError, sqlite3.Error, OSError, ArgumentError) as error:
        file = sqlite_file(url)
        if file and sqlite.is_damage(getattr(error, "orig", error)):
            raise UnusableDatabaseError(f"{name} {sqlite.damaged(file, cause_of(error))}") from error
        advice = _ADVICE if file else _POSTGRES_ADVICE
        raise UnusableDatabaseError(f"{name} can't be used ({cause_of(error)}). {advice}") from error


def _open_postgres(url: sa.URL) -> sa.Engine:
    engine = postgres.create_engine(url, BUSY_SECONDS)
    try:
        with engine.begin() as connection:
            postgres.lock_schema(connection)
            _check_encoding(connection)
            _migrate(connection)
    finally:
        engine.dispose()  # It connects again when it is used.
    return engine


def _check_encoding(connection: sa.Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding in _ENCODINGS:
        return
    fault = f"is in {encoding}, which can't hold every player's name. Make one with: createdb -E UTF8 -T template0"
    if not _check_schema(connection, _alembic(connection)):
        raise UnusableDatabaseError(fault)
    logger.warning("The database %s. Then move its games there with pg_dump.", fault)


def _inspect(path: Path) -> None:
    """Every refusal comes before anything is written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    sqlite.require_its_file(path)
    sqlite.require_writable(path)
    if path.exists():
        _check(_file_reader(path))
        sqlite.require_intact(path)


def _open_sqlite(url: sa.URL, path: Path) -> sa.Engine:
    sqlite.connect(path, "mode=rwc").close()
    engine = sa.create_engine(url, hide_parameters=True, creator=lambda: sqlite.writing(path))
    with engine.begin() as connection:
        # The driver begins no transaction for a change of schema, and a crash must not leave half of one.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _migrate(connection)
    return engine


def _file_reader(path: Path) -> sa.Engine:
    return sa.create_engine("sqlite://", creator=lambda: sqlite.reading(path), poolclass=sa.NullPool)


def _check(engine: sa.Engine) -> bool:
    try:
        with engine.connect() as connection:
            return _check_schema(connection, _alembic(connection))
    finally:
        engine.dispose()


def _check_schema(connection: sa.Connection, config: Config) -> bool:
    """Whether it has our schema, as opposed to none."""
    names = sa.inspect(connection).get_table_names()
    if names and VERSION_TABLE not in names:
        raise UnusableDatabaseError("belongs to another program, and was left alone. Choose another with --database.")
    found = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_heads()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(found):
        raise UnusableDatabaseError("is from a newer version of Omba, and was left alone. Upgrade Omba to use it.")
    return bool(found)


def _migrate(connection: sa.Connection) -> None:
    config = _alembic(connection)
    _check_schema(connection, config)
    command.upgrade(config, "head")


def _alembic(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "omba.storage:migrations")
    return config
