"""`omba arena`: bots against each other."""

import dataclasses
import json
import os
import secrets
from typing import Annotated

import typer
from rich.table import Table
from typer import Argument, Option

from omba.cli.debugging import Debug, debugged, prints_apart, repeated_with
from omba.cli.options import AnyEntrance, Cubes, Reroll
from omba.cli.own_bots import MoveTime, exit_cleanly_on_signals
from omba.cli.progress import counting
from omba.cli.terminal import figures_table, open_console
from omba.engine.arena import MOST_WORKERS, Arena, Result
from omba.engine.bots import BOTS
from omba.engine.own_bots.loading import MOVE_TIME
from omba.engine.own_bots.names import OWN_FORMS, named
from omba.game import TURN_LIMIT, OmbaError, Position
from omba.game.limits import STANDARD_CUBES
from omba.game.text import plain

USUAL_WORKERS = 4


def arena(
    bots: Annotated[
        list[str], Argument(metavar="BOT", help=f"Two to four of {', '.join(BOTS)}, or your own: {OWN_FORMS}.")
    ],
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 240,
    seed: Annotated[int | None, Option(metavar="S", help="Make the games repeatable.")] = None,
    cubes: Cubes = None,
    reroll: Reroll = False,
    any_entrance: AnyEntrance = False,
    workers: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MOST_WORKERS, help="Games at once.", show_default="one a core, up to 4"),
    ] = None,
    move_time: MoveTime = MOVE_TIME,
    debug: Debug = False,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Let bots play each other, with the seats rotated.

    For example: omba arena casual beginner beginner --games 600 --seed 1
    """
    if not 2 <= len(bots) <= 4:
        raise OmbaError(f"Name two to four bots, not {len(bots)}. Choose from {', '.join(BOTS)}.")
    cubes = STANDARD_CUBES if cubes is None else cubes
    start = Position.start(players=len(bots), cubes=cubes, reroll=reroll, any_entrance=any_entrance)
    names = [debugged(named(name), debug) for name in bots]
    match = Arena(start, names, games, secrets.randbelow(10**9) if seed is None else seed, move_time=move_time)
    exit_cleanly_on_signals()
    with (
        repeated_with(["--seed", str(match.seed)] if seed is None else []),
        prints_apart(as_json),
        counting(games, "games", "Warming up" if match.is_compiled else "Starting", may_draw=not debug) as advance,
    ):
        results = match.run(
            1 if debug else workers or min(os.cpu_count() or 1, USUAL_WORKERS), lambda _game: advance(1)
        )
    unfinished = games - sum(result.wins for result in results)
    if as_json:
        listed = [dataclasses.asdict(result) for result in results]
        typer.echo(json.dumps({"results": listed, "games": games, "unfinished": unfinished, "seed": match.seed}))
        return
    console = open_console()
    console.print(_table(results))
    console.print(f"\nGames: {games:,}. Seed: {match.seed}. A fair share is {1 / len(names):.1%}.")
    if unfinished:
        console.print(f"Stopped at {TURN_LIMIT:,} turns, with no winner: {unfinished:,}.")


def _table(results: list[Result]) -> Table:
    table = figures_table("bot", "wins", "share", "95% interval")
    names = [result.bot for result in results]
    for place, result in enumerate(results, 1):
        name = f"{result.bot} {names[:place].count(result.bot)}" if names.count(result.bot) > 1 else result.bot
        table.add_row(plain(name), f"{result.wins:,}", f"{result.share:.1%}", f"{result.low:.1%} to {result.high:.1%}")
    return table
