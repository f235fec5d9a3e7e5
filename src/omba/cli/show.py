"""`omba show`: check a record and draw its last position."""

import json
from typing import Annotated

import typer

from omba.cli import drawing
from omba.cli.files import read_record
from omba.cli.match import FAILURE
from omba.cli.terminal import open_console


def show(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the position, turns, winner and tags as JSON.")
    ] = False,
) -> None:
    """Check a record and draw its last position."""
    record = read_record(file)
    if as_json:
        turns = [str(turn) for turn in record.turns]
        facts = {"position": str(record.position), "turns": turns, "winner": record.winner, "tags": dict(record.tags)}
        typer.echo(json.dumps(facts))
        return
    console = open_console()
    console.print(drawing.Scene(record))
    console.print(drawing.standing(record))
    if failure := record.tags.get(FAILURE):
        console.print(failure)
    console.print(f"Position: {record.position}", soft_wrap=True)
