"""What is particular to SQLite: a file that can be damaged, read-only, taken away, or opened by a second server."""

import contextlib
import os
import sqlite3
import threading
import time
from pathlib import Path, PurePath
from urllib.parse import quote

from omba.game import OmbaError

BUSY_SECONDS = 1.5
"""Seconds that a read waits for a thread, or a write for a lock, before the database counts as busy."""

_SMALLEST_PAGE = 512


class UnusableDatabaseError(OmbaError):
    """The server can't start on this database. The message says what to do."""


def uri(path: PurePath, options: str) -> str:
    """Not `as_uri`, which makes a host of a network path's computer. SQLite takes no host."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}?{options}"


def connect(path: Path, options: str, seconds: float = BUSY_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(uri(path, options), uri=True, timeout=seconds, check_same_thread=False)


def writing(path: Path) -> sqlite3.Connection:
    """It never makes the file: a new one would discard the log of one that was deleted."""
    connection = connect(path, "mode=rw")
    # On macOS, only fullfsync gets past the drive's own cache.
    connection.executescript("PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    connection.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON")
    return connection


def rebuild(path: Path) -> None:
    """`secure_delete` leaves the copies of a row that were made without it, or as the row moved between pages."""
    with contextlib.closing(writing(path)) as connection:
        connection.execute("VACUUM")


def empty_log(path: Path) -> bool:
    """The log holds earlier versions of every row. False if a long read, such as a backup, still needs them."""
    with contextlib.closing(writing(path)) as connection:
        (is_blocked, _, _) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked


def reading(path: Path) -> sqlite3.Connection:
    """A connection that leaves the file and its folder as they were, if it only reads."""
    # Closing a writable connection folds a log into the file, and a read-only one leaves a new log lying about.
    if _log(path).exists():
        return connect(path, "mode=ro")
    return connect(path, "mode=rw" if _is_writable(path) and _is_writable(path.parent) else "immutable=1")


def require_its_file(path: Path) -> None:
    """SQLite deletes a log that has no database beside it."""
    if _size(_log(path)) and not _size(path):
        raise UnusableDatabaseError(
            f"is {'empty' if path.exists() else 'missing'}, but its log {_log(path).name} is there, and was left "
            f"alone. {_restoring(path)} If the file was only moved, put it back instead."
        )


def require_writable(path: Path) -> None:
    for each in (path, path.parent, *(Path(f"{path}{end}") for end in ("-wal", "-shm", ".lock"))):
        if each.exists() and not _is_writable(each):
            raise UnusableDatabaseError(
                f"can't keep games, because {each} is read-only for this user. Make it writable, "
                "or name another with --database, or set OMBA_DATA_DIR to a folder that you can write to."
            )


def require_intact(path: Path) -> None:
    with contextlib.closing(reading(path)) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise UnusableDatabaseError(damaged(path, verdict.splitlines()[-1]))
    if _size(path) % _SMALLEST_PAGE and not _log(path).exists():
        raise UnusableDatabaseError(damaged(path, "it is cut short"))


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damaged(path: Path, cause: str) -> str:
    return f"is damaged ({cause}), and was left alone. {_restoring(path)}"


class ServedFile:
    """One server's lock on a file. It keeps other servers out, and detects if the file is deleted or replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The system drops the lock when its process dies, so none is ever stale.
        self._lock = connect(Path(f"{path}.lock"), "mode=rwc")
        self._reader: sqlite3.Connection | None = None
        self._identity: list[int | None] = []
        self._noticing = threading.Lock()
        self._loss: str | None = None
        try:
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableDatabaseError(
                "is in use by another Omba server, and two wouldn't see each other's moves. "
                "Open that one, or stop it, or choose another database with --database."
            ) from None

    def watch(self) -> None:
        """While this connection is open, the log stays, and the games can be read even from a deleted file."""
        self._reader = connect(self.path, "mode=ro")
        self._reader.execute("PRAGMA schema_version").fetchall()
        self._identity = self._identify()

    def loss(self) -> str | None:
        """What to tell the operator, if what is written now wouldn't be there after a restart."""
        if self._identify() == self._identity:
            self._loss = None
            return None
        with self._noticing:
            self._loss = self._loss or (
                f"{self.path} or its log was deleted, emptied, moved or replaced. {self._rescue()} "
                f"Stop Omba. {_restoring(self.path)} If the file was only moved, put it back instead."
            )
            return self._loss

    def prepare_to_close(self) -> None:
        """Before the other connections close, so that the last of them folds the log in. Not into an emptied file."""
        if self._reader and self.loss() is None:
            self._reader.close()

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._lock.close()

    def _identify(self) -> list[int | None]:
        try:
            file = self.path.stat()
            return [file.st_ino if file.st_size else None, _log(self.path).stat().st_ino]
        except OSError:
            return []

    def _rescue(self) -> str:
        assert self._reader
        target = Path(f"{self.path}.rescued-{time.strftime('%Y%m%d-%H%M%S')}")
        try:
            with contextlib.closing(sqlite3.connect(target)) as copy:
                self._reader.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            require_intact(target)
        except (sqlite3.Error, UnusableDatabaseError):
            with contextlib.suppress(OSError):
                target.unlink()
            return "No whole copy could be made."
        return f"A backup with every game is in {target}."


def _restoring(path: Path) -> str:
    name = path.name
    return f"Move away {name} with any {name}-wal and {name}-shm, then put a backup in its place, or start afresh."


def _log(path: Path) -> Path:
    return Path(f"{path}-wal")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_writable(path: Path) -> bool:
    # The file is not opened, because closing any handle to it drops this process's locks on it.
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)
