"""`omba analyse`: win chances and ranked moves."""

import json
import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

from omba import engine
from omba.cli import drawing
from omba.cli.debugging import Debug, debugged, prints_apart
from omba.cli.own_bots import MoveTime, exit_cleanly_on_signals
from omba.cli.progress import WARMING_UP, if_slow
from omba.cli.terminal import open_console
from omba.engine.checks import check_decision
from omba.engine.own_bots.loading import MOVE_TIME, load_bot
from omba.engine.own_bots.names import OWN_FORMS, named
from omba.game import Move, OmbaError, Position, Record, Seat
from omba.game.text import excerpt, plain

if TYPE_CHECKING:
    from omba.engine.analysis import Analysis

WIDTH_FOR_ROUTES = 76


def analyse(
    words: Annotated[list[str], typer.Argument(metavar="POSITION", help="Such as '.,.,./.,S,./.,.,. SN N 3'.")],
    roll: Annotated[int | None, typer.Option(metavar="R", help="Rank the moves for this roll.")] = None,
    bot: Annotated[
        str | None,
        typer.Option("--bot", metavar="BOT", help=f"Mark the move of a built-in bot, or of your own: {OWN_FORMS}."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Make the bot's choice repeatable.")] = None,
    move_time: MoveTime = MOVE_TIME,
    debug: Debug = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the chances and moves as JSON.")] = False,
) -> None:
    """Show each seat's chance of winning, and with a roll, the moves from best to worst."""
    if flags := [word for word in words if word.startswith("--")]:
        raise OmbaError(f"No such option: {excerpt(flags[0])} (--help lists the choices)")
    position = Position.parse(" ".join(words))
    check_decision(position, roll)
    chosen = None
    if bot is not None:
        if roll is None:
            raise OmbaError("A bot chooses a move for a roll. Add --roll, as in --roll 3.")
        seed = secrets.randbits(32) if seed is None else seed % 2**32
        exit_cleanly_on_signals()
        with prints_apart(as_json), load_bot(debugged(named(bot), debug), seed, move_time=move_time) as loaded:
            chosen = loaded.decide(position, roll, seed) if position.moves(roll) else None
    with if_slow(WARMING_UP):
        analysis = engine.analyse(position, roll)
    if as_json:
        moves: list[dict[str, object]] = [
            {"move": str(rated.move), "chances": {**rated.chances}} for rated in analysis.moves
        ]
        facts: dict[str, object] = {"chances": {**analysis.chances}, "exact": analysis.exact, "moves": moves}
        if bot is not None:
            facts["chosen"] = None if chosen is None else str(chosen)
        typer.echo(json.dumps({"position": str(position), "roll": roll, **facts}))
        return
    record, console = Record.begin(position), open_console()
    console.print(drawing.Scene(record))
    console.print(drawing.about(record, position.turn, _situation(position, roll)))
    console.print(_chances(analysis.chances, exact=analysis.exact))
    if roll is not None and analysis.moves:
        console.print()
        console.print(_ranking(position, roll, analysis, chosen, console.width))
    if bot is not None:
        verdict = "is not asked, since there is no move." if chosen is None else f"plays {chosen}, marked *."
        console.print(f"\n{plain(loaded.name)} {verdict}", soft_wrap=True)


def _situation(position: Position, roll: int | None) -> str:
    if roll is None:
        return "is to roll. Add --roll to rank the moves."
    return f"rolls {roll}." if position.moves(roll) else f"rolls {roll}, has no move, and goes out."


def _chances(chances: Mapping[Seat, float], *, exact: bool) -> Text:
    shares = (Text.assemble(drawing.cube(seat), f" {chance:.1%}") for seat, chance in chances.items())
    return Text("  ").join([Text(f"{'Exact' if exact else 'Estimated'} chances:"), *shares])


def _ranking(position: Position, roll: int, analysis: "Analysis", chosen: Move | None, width: int) -> Table:
    """Each seat's chance after each move, and how much of the mover's chance it gives away."""
    figures = [Column(drawing.cube(seat), justify="right") for seat in position.seats]
    headings: list[str | Column] = ["", "move", *figures, Column("loses", justify="right")]
    if width >= WIDTH_FOR_ROUTES:
        headings.append("route")
    table = Table(*headings, box=None, header_style="", pad_edge=False)
    best = analysis.moves[0].chances[position.turn]
    for rank, rated in enumerate(analysis.moves, 1):
        cells: list[str | Text] = [
            f"{'*' if rated.move == chosen else ' '}{rank:>2}",
            Text(str(rated.move), "bold"),
            *(f"{rated.chances.get(seat, 0):.1%}" for seat in position.seats),
            f"{100 * (best - rated.chances[position.turn]):.1f}" if rank > 1 else "",
            drawing.route(rated.move, position.route(roll, rated.move)),
        ]
        table.add_row(*cells[: len(headings)])
    return table
