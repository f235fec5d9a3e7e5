"""`omba review`: luck and mistakes, in one record or in many."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Group
from rich.text import Text

from omba.cli.csv_option import STANDARD_OUTPUT, check_csv
from omba.cli.files import STANDARD_INPUT, find_records, read_record
from omba.cli.progress import WARMING_UP, counting, if_slow
from omba.cli.review_report import report
from omba.cli.review_sheet import add_game, open_sheet
from omba.cli.terminal import explain, open_console, tell
from omba.coach.record_review import as_review, review_turns
from omba.coach.review import check_length, standing
from omba.game import OmbaError, Record
from omba.game.text import plain


def review(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH", help="Records, folders of records, or - for standard input.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each turn's luck and loss as JSON, with a line for each record.")
    ] = False,
    csv: Annotated[
        str | None,
        typer.Option("--csv", metavar="FILE", help="Write a row for each turn to this file, or - for standard output."),
    ] = None,
) -> None:
    """Tell luck from mistakes in records, and say what decided each game."""
    if csv is None and len(paths) == 1 and (paths[0] == STANDARD_INPUT or not Path(paths[0]).is_dir()):
        _review_one(read_record(paths[0]), as_json)
    else:
        _review_many(paths, as_json, csv)


def _review_one(record: Record, as_json: bool) -> None:
    check_length(record)
    _warm_up(record)
    with counting(len(record.turns), "turns", "Reviewing") as advance:
        turns, summary = review_turns(record, advance)
    if as_json:
        typer.echo(json.dumps(asdict(as_review(turns, summary))))
    else:
        open_console().print(Group(*report(record, turns, summary)))


def _review_many(paths: list[str], as_json: bool, csv: str | None) -> None:
    """Each game is written as soon as it is reviewed, and none is kept in memory."""
    console, reviewed, left_out = open_console(), 0, 0

    def leave_out(cause: object) -> None:
        nonlocal left_out
        left_out += 1
        tell(f"omba: {explain(cause)}")

    files = find_records(paths, leave_out)
    if not files:
        raise OmbaError("there is no record to review.")
    check_csv(csv, as_json, files)
    sheet_or_none = nullcontext() if csv is None else open_sheet(csv)
    with sheet_or_none as sheet, _progress(len(files), as_json or csv in (None, STANDARD_OUTPUT)) as advance:
        for file in files:
            try:
                check_length(record := read_record(file))
            except (OmbaError, OSError) as error:
                leave_out(f"{file}: {error}" if isinstance(error, OmbaError) else error)
                advance(1)
                continue
            if not reviewed:
                _warm_up(record)
            turns, summary = review_turns(record)
            if sheet:
                add_game(sheet, file, record, as_review(turns, summary))
            if as_json:
                # While a progress bar shows, `sys.stdout` leads to standard error.
                print(json.dumps({"file": file, **asdict(as_review(turns, summary))}), file=console.file, flush=True)
            elif not sheet:
                console.print(Group(Text(plain(file), "bold underline"), "", *report(record, turns, summary), ""))
            reviewed += 1
            advance(1)
    if left_out:
        raise OmbaError(f"{reviewed:,} reviewed, and {left_out:,} left out for the reasons above.")


def _progress(count: int, printing: bool) -> AbstractContextManager[Callable[[int], None]]:
    """Reviews that go to the terminal show the progress themselves, and a bar would be drawn over them."""
    return nullcontext(lambda _: None) if printing and sys.stdout.isatty() else counting(count, "records", "Reviewing")


def _warm_up(record: Record) -> None:
    with if_slow(WARMING_UP):
        standing(record.start)
