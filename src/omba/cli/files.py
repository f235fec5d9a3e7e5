"""Reading records from files, and keeping a game in one."""

import contextlib
import itertools
import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from omba.folders import data_folder
from omba.game import OmbaError, Record
from omba.game.limits import MAX_RECORD_BYTES

STANDARD_INPUT = "-"


def read_record(file: str) -> Record:
    """The record in a file, or on standard input. An endless file is read only until it is too large."""
    if file == STANDARD_INPUT:
        content = sys.stdin.buffer.read(MAX_RECORD_BYTES + 1) if sys.stdin else b""
    else:
        with Path(file).open("rb") as stream:
            content = stream.read(MAX_RECORD_BYTES + 1)
    return Record.parse(content)


def is_record_name(name: str) -> bool:
    """macOS keeps a file's attributes beside it in a zip or on a stick, under its name with `._` in front."""
    return name.lower().endswith(".omba") and not name.startswith("._")


def find_records(paths: Iterable[str], on_error: Callable[[Exception], None]) -> list[str]:
    """Each named file and each record in a named folder, once. `on_error` hears of a path that gives none."""
    found: dict[str, str] = {}
    for path in paths:
        try:
            is_folder = path != STANDARD_INPUT and stat.S_ISDIR(Path(path).stat().st_mode)
            for file in _records_in(path, on_error) if is_folder else [path]:
                found.setdefault(os.path.realpath(file), file)
        except (OmbaError, OSError) as error:
            on_error(error)
    return list(found.values())


def _records_in(folder: str, on_error: Callable[[Exception], None]) -> list[str]:
    tree = os.walk(folder, onerror=on_error)
    files = sorted(Path(parent, name) for parent, _, names in tree for name in names if is_record_name(name))
    if not files:
        raise OmbaError(f"{folder}: no .omba file was found in this folder.")
    return list(map(str, files))


class GameSaver:
    """Saves one game as it goes on. It replaces a file only while that holds what it last saw of this game."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.saved: Record | None = None

    def adopt(self, path: Path, record: Record) -> None:
        """Note that a file already holds the game."""
        self.path, self.saved = path, record

    def save_as(self, path: Path, record: Record) -> Path:
        """Save in this very file, or raise."""
        try:
            if self._holds_this_game(path):
                _replace(path.resolve(), str(record).encode())
            else:
                _create(path, str(record).encode())
        except FileExistsError:
            raise OmbaError(f"{path} already exists, and is left as it is. Choose another name.") from None
        self.adopt(path, record)
        return path

    def save(self, record: Record) -> Path:
        """Save in the game's own file or beside it, else in the data folder, else in the current one."""
        if self.path:
            with contextlib.suppress(OSError):
                return self.save_near(self.path, record)
        name, folder = time.strftime("%Y-%m-%d.omba"), data_folder() / "records"
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            return self.save_near(folder / name, record)
        return self.save_near(Path(name), record)

    def save_near(self, wanted: Path, record: Record) -> Path:
        path, numbers = wanted, itertools.count(2)
        while True:
            with contextlib.suppress(OmbaError):
                return self.save_as(path, record)
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")

    def _holds_this_game(self, path: Path) -> bool:
        # To the byte: a title or a comment that someone added would be lost by writing the clean form over it.
        if self.path is None or not (path.is_file() and self.path.exists() and path.samefile(self.path)):
            return False
        return path.read_bytes() == str(self.saved).encode()


def require_writable_folder(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OmbaError(f"No file can be written in {folder}: {error.strerror}.") from None


def require_writable(path: Path) -> None:
    """Refuse, before long work, a file that `write_whole` could not write. Nothing is changed."""
    if path.is_file() or path.is_dir():
        path.open("ab").close()
    if path.is_file() or not path.exists():
        require_writable_folder(path.resolve().parent)


def write_whole(path: Path, content: bytes) -> None:
    """A failure leaves an earlier file as it was."""
    if path.is_file():
        _replace(path.resolve(), content)
    elif path.exists():
        path.write_bytes(content)  # A device or a pipe.
    else:
        _create(path.resolve(), content)


def _create(path: Path, content: bytes) -> None:
    stream = path.open("xb")
    try:
        with stream:
            stream.write(content)
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, content: bytes) -> None:
    """All or nothing, so that a full disk or a crash leaves the earlier save."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".omba-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.chmod(path.stat().st_mode)
        draft.replace(path)
