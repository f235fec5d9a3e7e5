"""`omba analyse`: win chances and ranked moves."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

from omba import engine
from omba.cli import drawing
from omba.cli.progress import WARMING_UP, if_slow
from omba.cli.terminal import open_console
from omba.engine.checks import check_decision
from omba.game import OmbaError, Position, Record, Seat
from omba.game.text import excerpt

if TYPE_CHECKING:
    from omba.engine.analysis import Analysis

WIDTH_FOR_ROUTES = 76


def analyse(
    words: Annotated[list[str], typer.Argument(metavar="POSITION", help="Such as '.,.,./.,S,./.,.,. SN N 3'.")],
    roll: Annotated[int | None, typer.Option(metavar="R", help="Rank the moves for this roll.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the chances and moves as JSON.")] = False,
) -> None:
    """Show each seat's chance of winning, and with a roll, the moves from best to worst."""
    if flags := [word for word in words if word.startswith("--")]:
        raise OmbaError(f"No such option: {excerpt(flags[0])} (--help lists the choices)")
    position = Position.parse(" ".join(words))
    check_decision(position, roll)
    with if_slow(WARMING_UP):
        analysis = engine.analyse(position, roll)
    if as_json:
        moves: list[dict[str, object]] = [
            {"move": str(rated.move), "chances": {**rated.chances}} for rated in analysis.moves
        ]
        facts: dict[str, object] = {"chances": {**analysis.chances}, "exact": analysis.exact, "moves": moves}
        typer.echo(json.dumps({"position": str(position), "roll": roll, **facts}))
        return
    record, console = Record.begin(position), open_console()
    console.print(drawing.Scene(record))
    console.print(drawing.about(record, position.turn, _situation(position, roll)))
    console.print(_chances(analysis.chances, exact=analysis.exact))
    if roll is not None and analysis.moves:
        console.print()
        console.print(_ranking(position, roll, analysis, console.width))


def _situation(position: Position, roll: int | None) -> str:
    if roll is None:
        return "is to roll. Add --roll to rank the moves."
    return f"rolls {roll}." if position.moves(roll) else f"rolls {roll}, has no move, and goes out."


def _chances(chances: Mapping[Seat, float], *, exact: bool) -> Text:
    shares = (Text.assemble(drawing.cube(seat), f" {chance:.1%}") for seat, chance in chances.items())
    return Text("  ").join([Text(f"{'Exact' if exact else 'Estimated'} chances:"), *shares])


def _ranking(position: Position, roll: int, analysis: "Analysis", width: int) -> Table:
    """Each seat's chance after each move, and how much of the mover's chance it gives away."""
    figures = [Column(drawing.cube(seat), justify="right") for seat in position.seats]
    headings: list[str | Column] = ["", "move", *figures, Column("loses", justify="right")]
    if width >= WIDTH_FOR_ROUTES:
        headings.append("route")
    table = Table(*headings, box=None, header_style="", pad_edge=False)
    best = analysis.moves[0].chances[position.turn]
    for rank, rated in enumerate(analysis.moves, 1):
        cells: list[str | Text] = [
            f"{rank:>3}",
            Text(str(rated.move), "bold"),
            *(f"{rated.chances.get(seat, 0):.1%}" for seat in position.seats),
            f"{100 * (best - rated.chances[position.turn]):.1f}" if rank > 1 else "",
            drawing.route(rated.move, position.route(roll, rated.move)),
        ]
        table.add_row(*cells[: len(headings)])
    return table
