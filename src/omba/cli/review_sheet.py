"""The CSV of `omba review --csv`, with a row for each turn."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from omba.app.sheets import YES_NO, sheet, sheet_rows
from omba.cli.csv_option import STANDARD_OUTPUT
from omba.coach import Review
from omba.game import Record
from omba.game.text import plain

COLUMNS = ("file", "number", "seat", "name", "position", "turn", "luck", "loss", "best", "exact")


@contextlib.contextmanager
def open_sheet(file: str) -> Iterator[BinaryIO]:
    """A sheet with its header written, so that a file that can't be written is refused before the work."""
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
