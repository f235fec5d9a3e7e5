"""The CSV of `omba review --csv`, with a row for each turn."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from omba.app.sheets import YES_NO, sheet, sheet_rows
from omba.cli.files import is_record_name, read_record
from omba.coach import Review
from omba.game import OmbaError, Record
from omba.game.text import plain

STANDARD_OUTPUT = "-"
COLUMNS = ("file", "number", "seat", "name", "position", "turn", "luck", "loss", "best", "exact")


@contextlib.contextmanager
def open_sheet(file: str, records: Iterable[str]) -> Iterator[BinaryIO]:
    """A sheet with its header written, so that a file that can't be written is refused before the work."""
    if file != STANDARD_OUTPUT and _is_a_record(Path(file), records):
        raise OmbaError(f"--csv {file} would replace a record. Give the table a name of its own, as in --csv turns.csv")
    with contextlib.nullcontext(sys.stdout.buffer) if file == STANDARD_OUTPUT else Path(file).open("wb") as stream:
        stream.write(sheet(COLUMNS, [], "comma"))
        stream.flush()
        yield stream


def add_game(stream: BinaryIO, file: str, record: Record, review: Review) -> None:
    """A game's rows go in one write, so that Ctrl-C leaves whole games."""
    names, rows = record.tags, []
    for number, (position, it) in enumerate(zip(record.positions, review.turns, strict=False), 1):
        played = plain(file), number, it.seat, names.get(it.seat.label), str(position), it.turn
        rows.append((*played, it.luck, it.loss, it.best, YES_NO[it.exact]))
    stream.write(sheet_rows(rows, "comma"))
    stream.flush()


def _is_a_record(path: Path, records: Iterable[str]) -> bool:
    """It need not be among `records`: after `--csv *.omba`, a shell gives the first of them to the option."""
    if not path.is_file():
        return False
    if is_record_name(path.name) or any(Path(it).exists() and path.samefile(it) for it in records):
        return True
    try:
        read_record(str(path.resolve()))
    except (OmbaError, OSError):
        return False
    return True
